// Uses every call of the C API for overlays, teams, orders, groups and saved crowds.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <overland/overland.h>

static void expect(int holds, const char* text, int line) {
  if (holds) return;
  fprintf(stderr, "api_crowds.c:%d: %s (last error: %s)\n", line, text, overland_last_error());
  exit(1);
}
#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) expect((call) == OVERLAND_OK, #call, __LINE__)

static const overland_budget no_limit = {0, 0};

static overland_status read_kinds(void* context, const overland_rect* rect, uint8_t* kinds) {
  (void)context;
  memset(kinds, 1, (size_t)rect->width * (size_t)rect->height);
  return OVERLAND_OK;
}

static double cost_across(const overland_world* world, overland_overlay* overlay) {
  overland_pathfinder* finder;
  overland_path* path;
  overland_path_info info;
  overland_query query;
  int32_t done;
  OK(overland_overlay_update(overlay, no_limit, &done));
  OK(overland_pathfinder_create(world, &finder));
  OK(overland_pathfinder_attach_overlay(finder, overlay));
  OK(overland_path_create(&path));
  OK(overland_query_init(&query, sizeof query));
  query.goal.x = 39;
  OK(overland_pathfinder_find(finder, &query, path, &info));
  OK(overland_close(path));
  OK(overland_close(finder));
  return done && info.status == OVERLAND_PATH_FOUND ? info.cost : -1;
}

static void use_an_overlay(const overland_world* world, overland_overlay* overlay) {
  const overland_rect strip = {10, 0, 1, 20, 0};
  overland_zone zone;
  uint64_t number;
  OK(overland_zone_init(&zone, sizeof zone));
  zone.box = strip;
  zone.extra = 3;
  OK(overland_overlay_add(overlay, &zone, &number));
  EXPECT(cost_across(world, overlay) == 42);
  zone.blocked = 1;
  OK(overland_overlay_change(overlay, number, &zone));
  EXPECT(cost_across(world, overlay) == -1);
  OK(overland_overlay_remove(overlay, number));
  OK(overland_overlay_add(overlay, &zone, &number));
  OK(overland_overlay_clear(overlay));
  EXPECT(cost_across(world, overlay) == 39);

  overland_snapshot* snapshot;
  overland_requests* requests;
  OK(overland_overlay_snapshot(overlay, &snapshot));
  OK(overland_requests_create_on_overlay(overlay, NULL, &requests));
  OK(overland_close(snapshot));
  OK(overland_close(requests));
}

static void give_orders(overland_crowd* crowd, const uint64_t* units) {
  overland_order order;
  overland_formation line;
  OK(overland_order_init(&order, sizeof order));
  OK(overland_formation_init(&line, sizeof line));
  order.centre.x = 30;
  order.centre.y = 15;
  line.shape = OVERLAND_FORMATION_LINE;
  OK(overland_crowd_order_group(crowd, units + 3, 2, &order, &line));
  order.quarry = units[0];
  order.range = 2;
  OK(overland_crowd_order(crowd, units[2], &order));
  OK(overland_crowd_hold(crowd, units[1]));
}

static void call_back(overland_crowd* crowd, const uint64_t* units) {
  overland_surface_order order;
  overland_vec2 facings[5];
  size_t count;
  OK(overland_surface_order_init(&order, sizeof order));
  order.position.x = 3;
  order.position.y = 15;
  OK(overland_crowd_order_at(crowd, units[2], &order));
  OK(overland_crowd_order_group_at(crowd, units + 3, 2, &order, NULL));
  OK(overland_crowd_update(crowd, 2));
  OK(overland_crowd_facings(crowd, facings, 5, &count));
  EXPECT(count == 5 && facings[2].x < 0);
  OK(overland_crowd_surface_facings(crowd, facings, 5, &count));
  EXPECT(count == 5 && facings[4].x < 0);
}

int main(void) {
  const overland_rect ground = {0, 0, 40, 20, 0};
  overland_terrain terrain;
  overland_world* world;
  OK(overland_terrain_init(&terrain, sizeof terrain));
  terrain.areas = &ground;
  terrain.area_count = 1;
  terrain.read = read_kinds;
  OK(overland_world_create(&terrain, NULL, &world));

  const overland_cell_cost gate = {{38, 1, 0}, 0};
  overland_overlay* overlay;
  overland_field* field;
  OK(overland_overlay_create(world, 0, &overlay));
  use_an_overlay(world, overlay);
  OK(overland_field_create_on_overlay(overlay, &gate, 1, NULL, &field));

  overland_crowd_options options;
  overland_crowd* crowd;
  overland_agent_options agent;
  overland_agent_traits traits;
  uint64_t units[5];
  OK(overland_crowd_options_init(&options, sizeof options));
  options.schedule = OVERLAND_SCHEDULE_LOCKSTEP;
  OK(overland_crowd_create(world, &options, &crowd));
  OK(overland_agent_options_init(&agent, sizeof agent));
  OK(overland_agent_traits_init(&traits, sizeof traits));
  traits.team = 1;
  traits.turn_rate = 9;
  for (int index = 0; index < 5; ++index) {
    agent.position.x = 2.5;
    agent.position.y = 1.5 + 3 * index;
    OK(overland_crowd_add(crowd, &agent, NULL, &units[index]));
    OK(overland_crowd_set_traits(crowd, units[index], &traits));
    OK(overland_crowd_set_overlay(crowd, units[index], overlay));
  }
  OK(overland_crowd_follow(crowd, units[0], field));
  give_orders(crowd, units);
  OK(overland_crowd_update(crowd, 1));

  static uint8_t bytes[1 << 16];
  overland_crowd_references references;
  overland_crowd* restored;
  size_t size;
  OK(overland_crowd_references_init(&references, sizeof references));
  references.fields = &field;
  references.overlays = &overlay;
  references.field_count = references.overlay_count = 1;
  OK(overland_crowd_save(crowd, &references, bytes, sizeof bytes, &size));
  EXPECT(overland_crowd_restore(world, bytes, size - 1, &references, &restored) != OVERLAND_OK);
  OK(overland_crowd_restore(world, bytes, size, &references, &restored));
  for (int tick = 0; tick < 200; ++tick) OK(overland_crowd_update(restored, 0.1));
  for (int index = 0; index < 5; ++index) {
    overland_agent state;
    OK(overland_crowd_get_agent(restored, units[index], &state));
    EXPECT(state.state == (index == 1 ? OVERLAND_AGENT_IDLE : OVERLAND_AGENT_ARRIVED));
  }
  call_back(restored, units);

  OK(overland_close(restored));
  OK(overland_close(crowd));
  OK(overland_close(field));
  OK(overland_close(overlay));
  OK(overland_close(world));
  return 0;
}
