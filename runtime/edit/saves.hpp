// What a version has that its baked world has not, to records and back.
#pragma once
#include "chunks/storage/archive.hpp"
#include "runtime/edit/transaction.hpp"

namespace overland::detail {

void write_save(const Version& version, RecordFile& file);
// Leaves the transaction settled, with the save's edits in place of its own.
void load_save(const Archive& save, const LoadOptions& options, Transaction& transaction, Repairer& repairer);

}  // namespace overland::detail
