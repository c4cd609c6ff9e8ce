// A query that outlives the call which gave it.
#pragma once
#include <vector>

#include <overland/query.hpp>

namespace overland::detail {

// It has its own copy of the goals, to which it points, and so stays in place.
class KeptQuery {
 public:
  KeptQuery() = default;
  KeptQuery(const KeptQuery&) = delete;
  KeptQuery& operator=(const KeptQuery&) = delete;

  Query& assign(const Query& query) {
    goals_.assign(query.goals.begin(), query.goals.end());
    set_ = query.goal_set != nullptr ? *query.goal_set : GoalSet{};
    query_ = query;
    query_.goals = goals_;
    if (query.goal_set != nullptr) query_.goal_set = &set_;
    return query_;
  }
  const Query& operator*() const { return query_; }
  void allow_waiting(bool wait) { query_.wait = wait; }
  const Query* operator->() const { return &query_; }

 private:
  Query query_;
  std::vector<Cell> goals_;
  GoalSet set_;
};

}  // namespace overland::detail
