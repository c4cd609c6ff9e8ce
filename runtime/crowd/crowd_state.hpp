// A crowd: its agents by handle, and the order of an update.
#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <overland/crowd.hpp>

#include "runtime/crowd/crowd_agent.hpp"

namespace overland {

// Its agents do what those of Crowd do, but throw a Failure.
class Crowd::State {
 public:
  using CrowdAgent = detail::CrowdAgent;

  State(const World& live, const CrowdOptions& options);

  detail::RequestQueue& queue();
  [[nodiscard]] std::size_t size() const { return slots_.size() - vacant_.size(); }
  // The newest version, once the agents have followed their floors into it.
  const detail::Version& catch_up();
  // The version in which the agents' cells were last known to be right.
  [[nodiscard]] const detail::Version& seen() const { return *seen_; }
  AgentId add(detail::CellReader& cells, const AgentOptions& options);
  void remove(AgentId id);
  CrowdAgent& agent(AgentId id);
  void update(double seconds);

  template <class Visit>
  void for_each_agent(const Visit& visit) const {
    for (const Slot& slot : slots_)
      if (slot.agent) visit(slot.id, *slot.agent);
  }

  const std::shared_ptr<detail::WorldState> world;

 private:
  struct Slot {
    AgentId id = AgentId::none;
    std::optional<CrowdAgent> agent;
  };

  template <class Work>
  void attempt(CrowdAgent& agent, const Work& work);
  float plan(const detail::Version& version);
  void read_fields(const detail::VersionPtr& version, detail::BudgetMeter& meter);
  void move_all(const detail::Version& version, float seconds);

  detail::VersionPtr seen_;
  const CrowdOptions options_;
  Requests requests_;
  std::vector<Slot> slots_;
  std::vector<std::size_t> vacant_;
  std::uint64_t added_ = 0;
  std::vector<CrowdAgent*> asking_;
  std::vector<CrowdAgent*> on_fields_;
  std::vector<detail::Body> bodies_;
  detail::BodyGrid grid_;
  std::mutex error_mutex_;
  std::optional<Error> first_error_;
};

}  // namespace overland
