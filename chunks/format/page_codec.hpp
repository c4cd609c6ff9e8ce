// Pages as records.
#pragma once
#include <cstdint>
#include <string>

#include "chunks/format/record.hpp"
#include "chunks/pages/pages.hpp"

namespace overland::detail {

// The name of a page's record, such as "chunks.0.0.3.-2".
std::string name_of(const PageKey& key);
// For messages: the name, and the cells that the page covers.
std::string describe(const PageKey& key);

void write_page(Writer& out, const Page& page);
// Throws a Failure unless the page is whole and keeps every promise that pages.hpp makes of a single page.
Page read_page(Reader& in, const PageKey& key);

Bytes seal_page(const RecordCodec& codec, const PageKey& key, const Page& page);
// A Failure names `origin`, which is where the record came from, and the page.
PagePtr unseal_page(const RecordCodec& codec, const PageKey& key, ByteSpan record, const std::string& origin);

}  // namespace overland::detail
