// A crowd: its agents by handle, and the order of an update.
#include "runtime/crowd/crowd_state.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "chunks/base/failure.hpp"
#include "chunks/base/hints.hpp"
#include "runtime/version/access.hpp"
#include "runtime/version/alive.hpp"
#include "runtime/version/version_parts.hpp"

namespace overland {

using namespace detail;

namespace {

constexpr std::size_t agent_limit = std::size_t{1} << 24;
constexpr std::size_t agents_per_job = 128;
constexpr double longest_update = 10;
// Avoidance looks a second or so ahead, which is of no use in much longer strides.
constexpr double longest_stride = 0.2;
constexpr double stride_limit = 64;
// In less time nothing moves, and dividing by it would overflow.
constexpr double shortest_stride = 1e-6;
// Agents are visited in the order of their places, which is not that of their addresses.
constexpr std::size_t prefetch_lead = 4;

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

std::size_t index_of(AgentId id) { return static_cast<std::uint64_t>(id) % agent_limit; }

}  // namespace

Crowd::State::State(const World& live, const CrowdOptions& options)
    : world(alive(Access::state(live))),
      seen_(world->newest()),
      options_(fitted(options, *seen_)),
      requests_(live, {.schedule = options_.schedule}) {}

RequestQueue& Crowd::State::queue() { return *Access::state(requests_); }

// One agent's trouble, such as a damaged page under it, does not stop the others.
template <class Work>
void Crowd::State::attempt(CrowdAgent& agent, const Work& work) {
  try {
    work();
  } catch (...) {
    Error error = current_error();
    agent.give_up(error.code == ErrorCode::over_budget ? PathStatus::over_budget : PathStatus::failed);
    const std::lock_guard lock(error_mutex_);
    if (!first_error_) first_error_ = std::move(error);
  }
}

const Version& Crowd::State::catch_up() {
  const VersionPtr earlier = std::exchange(seen_, world->newest());
  if (seen_->parts().resurfaced <= earlier->number()) return *seen_;
  CellReader before(*earlier);
  CellReader now(*seen_);
  for (Slot& slot : slots_)
    if (slot.agent) attempt(*slot.agent, [&] { slot.agent->keep_to_floor(before, now); });
  return *seen_;
}

AgentId Crowd::State::add(CellReader& cells, const AgentOptions& options) {
  if (size() == agent_limit) throw Failure(ErrorCode::over_limit, "a crowd holds at most 16,777,216 agents");
  CrowdAgent agent(cells, options);
  if (vacant_.empty()) {
    slots_.emplace_back();
    vacant_.push_back(slots_.size() - 1);
  }
  const std::size_t index = vacant_.back();
  vacant_.pop_back();
  slots_[index] = {AgentId{++added_ * agent_limit + index}, std::move(agent)};
  return slots_[index].id;
}

void Crowd::State::remove(AgentId id) {
  agent(id).stop(queue());
  vacant_.push_back(index_of(id));
  slots_[index_of(id)] = {};
}

CrowdAgent& Crowd::State::agent(AgentId id) {
  if (id == AgentId::none || index_of(id) >= slots_.size() || slots_[index_of(id)].id != id)
    throw Failure(ErrorCode::invalid_argument, "the crowd has no such agent");
  return *slots_[index_of(id)].agent;
}

void Crowd::State::update(double seconds) {
  if (!(seconds >= 0 && seconds <= longest_update))
    throw Failure(ErrorCode::invalid_argument, "a crowd's update must be of 0 to 10 seconds");
  const double fastest = plan(catch_up());
  const double needed = std::max(seconds * fastest / longest_move, seconds / longest_stride);
  const int strides = static_cast<int>(std::clamp(std::ceil(needed), 1.0, stride_limit));
  BudgetMeter field_meter(options_.planning);
  for (int stride = 0; stride < strides; ++stride) {
    read_fields(seen_, field_meter);
    move_all(*seen_, seconds < shortest_stride ? 0 : static_cast<float>(seconds / strides));
  }
  if (first_error_) throw Failure(*std::exchange(first_error_, std::nullopt));
}

// Makes requests, searches, and collects answers. Returns the top speed of those who are under way.
float Crowd::State::plan(const Version& version) {
  float fastest = 0;
  asking_.clear();
  on_fields_.clear();
  for (Slot& slot : slots_) {
    if (!slot.agent) continue;
    slot.agent->begin_update();
    if (slot.agent->needs_queue()) asking_.push_back(&*slot.agent);
    if (slot.agent->follows_field()) on_fields_.push_back(&*slot.agent);
    fastest = std::max(fastest, slot.agent->pace());
  }
  const auto talk = [&] {
    CellReader cells(version);
    for (CrowdAgent* agent : asking_) attempt(*agent, [&] { agent->talk_to(queue(), cells); });
  };
  talk();
  if (options_.schedule == Schedule::workers) return fastest;
  require(requests_.update(options_.planning));
  talk();
  return fastest;
}

void Crowd::State::read_fields(const VersionPtr& version, BudgetMeter& meter) {
  CellReader cells(*version);
  for (CrowdAgent* agent : on_fields_) attempt(*agent, [&] { agent->read_field(cells, version, meter); });
}

// Each agent sees the others as they were before the move, so the order of the jobs cannot matter.
void Crowd::State::move_all(const Version& version, float seconds) {
  bodies_.clear();
  for (std::size_t index = 0; index < slots_.size(); ++index)
    if (slots_[index].agent) bodies_.push_back(slots_[index].agent->body(static_cast<std::uint32_t>(index)));
  grid_.build(bodies_, static_cast<float>(options_.sight));
  const Stride stride{options_, grid_, seconds};
  version.jobs().for_each((size() + agents_per_job - 1) / agents_per_job, [&](std::size_t job, std::size_t) {
    CellReader cells(version);
    const std::span<const Body> rest = grid_.bodies().subspan(job * agents_per_job);
    for (std::size_t at = 0; at < std::min(rest.size(), agents_per_job); ++at) {
      if (at + prefetch_lead < rest.size()) prefetch(&slots_[rest[at + prefetch_lead].agent], sizeof(Slot));
      CrowdAgent& agent = *slots_[rest[at].agent].agent;
      attempt(agent, [&] { agent.move(cells, stride, rest[at]); });
    }
  });
}

}  // namespace overland
