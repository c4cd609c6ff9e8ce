// A crowd: its members by handle, and the order of an update.
#include "runtime/agents/crowd_state.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "chunks/failure.hpp"
#include "runtime/access.hpp"
#include "runtime/agents/alive.hpp"

namespace overland {

using namespace detail;
using namespace detail::agents;

namespace {

constexpr std::size_t member_limit = std::size_t{1} << 24;
constexpr std::size_t members_per_job = 128;
constexpr double longest_update = 10;
// Avoidance looks a second or so ahead, which is of no use in much longer strides.
constexpr double longest_stride = 0.2;
constexpr double stride_limit = 64;
// In less time nothing moves, and dividing by it would overflow.
constexpr double shortest_stride = 1e-6;
constexpr std::size_t prefetch_lead = 4;

// Members are visited in the order of their places, which is not that of their addresses.
template <class Object>
void prefetch([[maybe_unused]] const Object& object) {
#if defined(__GNUC__)
  for (std::size_t byte = 0; byte < sizeof(Object); byte += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(&object) + byte);
#endif
}

void check_options(const CrowdOptions& options) {
  const auto check = [](bool holds, const char* complaint) {
    if (!holds) throw Failure(ErrorCode::invalid_argument, complaint);
  };
  check(options.neighbours >= 0 && options.neighbours <= neighbour_limit, "a crowd's neighbours must be from 0 to 16");
  check(options.sight >= 0 && options.sight <= 32, "a crowd's sight must be from 0 to 32 cells");
  check(options.horizon > 0 && options.horizon <= 1000, "a crowd's horizon must be above 0, up to 1,000 seconds");
  check(options.stuck_seconds >= 0, "a crowd's stuck_seconds must be at least 0");
}

// With no thread to spare, searches are sliced instead of stalling the frame.
CrowdOptions fitted(CrowdOptions options, const Version& version) {
  check_options(options);
  if (options.schedule == Schedule::workers && version.jobs().width() == 1) options.schedule = Schedule::sliced;
  if (options.schedule == Schedule::lockstep) options.planning.time = {};
  return options;
}

std::size_t index_of(AgentId id) { return static_cast<std::uint64_t>(id) % member_limit; }

}  // namespace

Crowd::State::State(const World& live, const CrowdOptions& options)
    : world(alive(Access::state(live))),
      options_(fitted(options, *world->newest())),
      requests_(live, {.schedule = options_.schedule}) {}

RequestQueue& Crowd::State::queue() { return *Access::state(requests_); }

AgentId Crowd::State::add(const AgentOptions& options) {
  if (size() == member_limit) throw Failure(ErrorCode::over_limit, "a crowd holds at most 16,777,216 agents");
  const VersionPtr version = world->newest();
  CellReader cells(*version);
  Member member(cells, options);
  if (vacant_.empty()) {
    slots_.emplace_back();
    vacant_.push_back(slots_.size() - 1);
  }
  const std::size_t index = vacant_.back();
  vacant_.pop_back();
  slots_[index] = {AgentId{++added_ * member_limit + index}, std::move(member)};
  return slots_[index].id;
}

void Crowd::State::remove(AgentId id) {
  member(id).stop(queue());
  vacant_.push_back(index_of(id));
  slots_[index_of(id)] = {};
}

Member& Crowd::State::member(AgentId id) {
  if (id == AgentId::none || index_of(id) >= slots_.size() || slots_[index_of(id)].id != id)
    throw Failure(ErrorCode::invalid_argument, "the crowd has no such agent");
  return *slots_[index_of(id)].member;
}

void Crowd::State::update(double seconds) {
  if (!(seconds >= 0 && seconds <= longest_update))
    throw Failure(ErrorCode::invalid_argument, "a crowd's update must be of 0 to 10 seconds");
  const VersionPtr version = world->newest();
  const double fastest = plan(*version);
  const double needed = std::max(seconds * fastest / longest_move, seconds / longest_stride);
  const int strides = static_cast<int>(std::clamp(std::ceil(needed), 1.0, stride_limit));
  Allowance field_allowance(options_.planning);
  for (int stride = 0; stride < strides; ++stride) {
    read_fields(version, field_allowance);
    move_all(*version, seconds < shortest_stride ? 0 : static_cast<float>(seconds / strides));
  }
  if (first_error_) throw Failure(*std::exchange(first_error_, std::nullopt));
}

// One member's trouble, such as a damaged page under it, does not stop the others.
template <class Work>
void Crowd::State::attempt(Member& member, const Work& work) {
  try {
    work();
  } catch (...) {
    Error error = current_error();
    member.give_up(error.code == ErrorCode::over_budget ? PathStatus::over_budget : PathStatus::failed);
    const std::lock_guard lock(error_mutex_);
    if (!first_error_) first_error_ = std::move(error);
  }
}

// Makes requests, searches, and collects answers. Returns the top speed of those who are under way.
float Crowd::State::plan(const Version& version) {
  float fastest = 0;
  asking_.clear();
  on_fields_.clear();
  for (Slot& slot : slots_) {
    if (!slot.member) continue;
    slot.member->begin_update();
    if (slot.member->needs_queue()) asking_.push_back(&*slot.member);
    if (slot.member->follows_field()) on_fields_.push_back(&*slot.member);
    fastest = std::max(fastest, slot.member->pace());
  }
  const auto talk = [&] {
    CellReader cells(version);
    for (Member* member : asking_) attempt(*member, [&] { member->talk_to(queue(), cells); });
  };
  talk();
  if (options_.schedule == Schedule::workers) return fastest;
  require(requests_.update(options_.planning));
  talk();
  return fastest;
}

void Crowd::State::read_fields(const VersionPtr& version, Allowance& allowance) {
  CellReader cells(*version);
  for (Member* member : on_fields_) attempt(*member, [&] { member->read_field(cells, version, allowance); });
}

// Each member sees the others as they were before the move, so the order of the jobs cannot matter.
void Crowd::State::move_all(const Version& version, float seconds) {
  bodies_.clear();
  for (std::size_t index = 0; index < slots_.size(); ++index)
    if (slots_[index].member) bodies_.push_back(slots_[index].member->body(static_cast<std::uint32_t>(index)));
  grid_.build(bodies_, static_cast<float>(options_.sight));
  const Stride stride{options_, grid_, seconds};
  version.jobs().for_each((size() + members_per_job - 1) / members_per_job, [&](std::size_t job, std::size_t) {
    CellReader cells(version);
    const std::span<const Body> rest = grid_.bodies().subspan(job * members_per_job);
    for (std::size_t at = 0; at < std::min(rest.size(), members_per_job); ++at) {
      if (at + prefetch_lead < rest.size()) prefetch(slots_[rest[at + prefetch_lead].member]);
      Member& member = *slots_[rest[at].member].member;
      attempt(member, [&] { member.move(cells, stride, rest[at]); });
    }
  });
}

}  // namespace overland
