// Uses every call of the C API as release 1.0 has it. The argument is a stem for the names of scratch files.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <overland/overland.h>

static void expect(int holds, const char* text, int line) {
  if (holds) return;
  fprintf(stderr, "api_1_0.c:%d: %s (last error: %s)\n", line, text, overland_last_error());
  exit(1);
}
#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) expect((call) == OVERLAND_OK, #call, __LINE__)

// The way along the top row costs 11, and the way round the bottom 15. Column 12 is mud.
enum { WIDTH = 13, HEIGHT = 3 };
static const uint8_t ring[WIDTH * HEIGHT] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 9,   //
                                             1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 9,   //
                                             1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 9};  //
static const overland_rect area = {0, 0, WIDTH, HEIGHT, 0};
static const overland_cell start = {0, 0, 0}, goal = {11, 0, 0}, gap = {5, 0, 0};
static const overland_walker anyone = {0, 0};
static const overland_budget no_limit = {0, 0};
static char world_file[4096], save_file[4096];

static int is_at(overland_cell cell, int x, int y) { return cell.x == x && cell.y == y; }

static overland_query along_the_top(void) {
  overland_query query;
  OK(overland_query_init(&query, sizeof query));
  query.start = start;
  query.goal = goal;
  return query;
}

// The cost from start to goal, or -1.
static double cost_in(const overland_world* world) {
  overland_pathfinder* finder;
  overland_path* path;
  overland_path_info info;
  const overland_query query = along_the_top();
  OK(overland_pathfinder_create(world, &finder));
  OK(overland_path_create(&path));
  OK(overland_pathfinder_find(finder, &query, path, &info));
  OK(overland_close(path));
  OK(overland_close(finder));
  return info.status == OVERLAND_PATH_FOUND ? info.cost : -1;
}

static overland_world* open_ring(void) {
  overland_world* world;
  OK(overland_world_open(world_file, NULL, &world));
  return world;
}

// Programs that are already compiled have these numbers built in.
static void binary_layout(void) {
  EXPECT(OVERLAND_OK == 0 && OVERLAND_WRONG_WORLD == 5 && OVERLAND_BUFFER_TOO_SMALL == 13);
  EXPECT(OVERLAND_PATH_PENDING == 3 && OVERLAND_PATH_UNREACHABLE == 7 && OVERLAND_PATH_FAILED == 10);
  EXPECT(OVERLAND_ALGORITHM_JPS == 6 && OVERLAND_AGENT_STUCK == 5 && OVERLAND_FOLLOW_NO_PATH == 4);
  if (sizeof(void*) != 8) return;
  EXPECT(sizeof(overland_cell) == 12 && sizeof(overland_rect) == 20 && sizeof(overland_link) == 64);
  EXPECT(sizeof(overland_path_info) == 40 && sizeof(overland_validity) == 24 && sizeof(overland_world_info) == 80);
  EXPECT(sizeof(overland_agent) == 88 && sizeof(overland_guidance) == 48 && sizeof(overland_flow) == 40);
  EXPECT(offsetof(overland_query, max_cost) == 88 && offsetof(overland_query, context) == 136);
  EXPECT(offsetof(overland_world_options, progress) == 56 && offsetof(overland_terrain, placement) == 112);
  EXPECT(offsetof(overland_crowd_options, wait_at_links) == 56 && offsetof(overland_profile, wall_penalty) == 40);
}

static int32_t count_progress(void* calls, const char* stage, uint64_t done, uint64_t total) {
  EXPECT(stage != NULL && done <= total);
  return ++*(int*)calls;
}

static void baking(void) {
  EXPECT(overland_version()[0] == '1' && overland_algorithm_version() >= 1);
  EXPECT(strcmp(overland_status_name(OVERLAND_BAD_DATA), "bad_data") == 0);
  EXPECT(strcmp(overland_path_status_name(OVERLAND_PATH_GOAL_BLOCKED), "goal_blocked") == 0);

  const overland_kind_info mud = {"mud", 9, 3};
  const overland_kind_cost no_mud = {9, 0};
  overland_profile cart;
  OK(overland_profile_init(&cart, sizeof cart));
  cart.name = "cart";
  cart.costs = &no_mud;
  cart.cost_count = 1;
  overland_terrain terrain;
  OK(overland_terrain_init(&terrain, sizeof terrain));
  terrain.areas = &area;
  terrain.area_count = 1;
  terrain.cells = ring;
  terrain.cell_count = sizeof ring;
  terrain.kinds = &mud;
  terrain.kind_count = 1;
  terrain.profiles = &cart;
  terrain.profile_count = 1;
  terrain.placement.cell_size = 2;

  int calls = 0;
  overland_bake_options options;
  overland_bake_report report;
  OK(overland_bake_options_init(&options, sizeof options));
  options.progress = (overland_progress){count_progress, &calls};
  OK(overland_bake(&terrain, world_file, &options, &report));
  EXPECT(calls > 0 && report.chunks > 0 && report.file_bytes > 0);
}

static void reading(void) {
  overland_world* world = open_ring();
  overland_snapshot* snapshot;
  overland_world_info info;
  OK(overland_world_snapshot(world, &snapshot));
  OK(overland_verify(snapshot, NULL));
  OK(overland_snapshot_get_info(snapshot, &info));
  EXPECT(info.bounds.width == WIDTH && info.layers == 1 && info.profile_count == 2 && info.placement.cell_size == 2);

  overland_kind_info kind;
  size_t count;
  OK(overland_snapshot_kinds(snapshot, &kind, 1, &count));
  EXPECT(count == 1 && strcmp(kind.name, "mud") == 0 && kind.cost == 3);
  int32_t cart;
  overland_profile profile;
  OK(overland_snapshot_find_profile(snapshot, "cart", &cart));
  OK(overland_profile_init(&profile, sizeof profile));
  OK(overland_snapshot_get_profile(snapshot, cart, &profile));
  EXPECT(cart == 1 && profile.cost_count == 1 && profile.costs[0].kind == 9);

  uint8_t cells[sizeof ring];
  OK(overland_snapshot_read_kinds(snapshot, area, cells, sizeof cells));
  EXPECT(memcmp(cells, ring, sizeof ring) == 0);
  OK(overland_snapshot_read_costs(snapshot, area, cart, cells, sizeof cells));
  EXPECT(cells[11] == 1 && cells[12] == 0);
  overland_position position;
  overland_cell cell;
  OK(overland_snapshot_position_of(snapshot, goal, &position));
  OK(overland_snapshot_cell_at(snapshot, position, &cell));
  EXPECT(position.x == 23 && position.y == 1 && is_at(cell, 11, 0));

  profile.name = "second cart";
  OK(overland_world_add_profile(world, &profile, NULL, &cart));
  EXPECT(cart == 2);
  uint64_t focus;
  overland_world_stats stats;
  OK(overland_world_add_focus(world, area, &focus));
  OK(overland_world_move_focus(world, focus, area));
  OK(overland_world_wait_idle(world));
  OK(overland_world_get_stats(world, &stats));
  EXPECT(stats.resident_bytes > 0 && stats.page_loads > 0);
  OK(overland_world_remove_focus(world, focus));
  EXPECT(overland_world_remove_focus(world, focus) == OVERLAND_INVALID_ARGUMENT);
  OK(overland_world_evict(world));
  OK(overland_close(world));
  OK(overland_close(snapshot));
}

// An engine's archive.
static struct {
  char name[128];
  uint8_t bytes[1 << 15];
  size_t size;
} pages[32];
static int page_count;

static overland_status write_page(void* context, const char* name, const void* bytes, size_t size) {
  EXPECT(context == pages && page_count < 32 && strlen(name) < sizeof pages[0].name && size <= sizeof pages[0].bytes);
  snprintf(pages[page_count].name, sizeof pages[0].name, "%s", name);
  memcpy(pages[page_count].bytes, bytes, size);
  pages[page_count++].size = size;
  return OVERLAND_OK;
}

static overland_status read_page(void* context, const char* name, void* bytes, size_t capacity, size_t* size) {
  EXPECT(context == pages);
  for (int i = 0; i < page_count; ++i) {
    if (strcmp(pages[i].name, name) != 0) continue;
    *size = pages[i].size;
    if (*size <= capacity) memcpy(bytes, pages[i].bytes, *size);
    return OVERLAND_OK;
  }
  return OVERLAND_IO;
}

static overland_status read_grass(void* context, const overland_rect* rect, uint8_t* kinds) {
  memset(kinds, *(const uint8_t*)context, (size_t)rect->width * (size_t)rect->height);
  return OVERLAND_OK;
}

static void run_at_once(void* jobs, void (*run)(void* job), void* job) {
  ++*(int*)jobs;
  run(job);
}

static void other_sources(void) {
  overland_world* world;
  OK(overland_export_pages(world_file, write_page, pages));
  OK(overland_world_open_pages(read_page, pages, NULL, &world));
  EXPECT(cost_in(world) == 11);
  OK(overland_close(world));

  static uint8_t image[1 << 20];
  FILE* file = fopen(world_file, "rb");
  EXPECT(file != NULL);
  const size_t size = fread(image, 1, sizeof image, file);
  fclose(file);
  overland_world_options options;
  OK(overland_world_options_init(&options, sizeof options));
  options.copy_image = 1;
  OK(overland_world_open_memory(image, size, &options, &world));
  memset(image, 0, size);
  EXPECT(cost_in(world) == 11);
  OK(overland_close(world));

  uint8_t kind = 2;
  int jobs = 0;
  overland_terrain terrain;
  overland_edits* edits;
  OK(overland_terrain_init(&terrain, sizeof terrain));
  terrain.areas = &area;
  terrain.area_count = 1;
  terrain.read = read_grass;
  terrain.context = &kind;
  options.threads = (overland_threads){2, run_at_once, &jobs};
  OK(overland_world_create(&terrain, &options, &world));
  OK(overland_edits_create(&edits));
  OK(overland_world_commit_async(world, edits, NULL));
  EXPECT(cost_in(world) == 22 && jobs > 0);
  OK(overland_close(edits));
  OK(overland_close(world));
}

// Commits a batch and empties it. Gives the cost from start to goal afterwards.
static double commit(overland_world* world, overland_edits* edits, overland_report** report) {
  OK(overland_world_commit(world, edits, report));
  OK(overland_edits_clear(edits));
  return cost_in(world);
}

static void editing(void) {
  overland_world* world = open_ring();
  overland_edits* edits;
  overland_report* report;
  const overland_rect square = {5, 0, 1, 1, 0};
  const uint8_t grass = 1;
  OK(overland_edits_create(&edits));
  OK(overland_edits_set(edits, gap, 0));
  EXPECT(commit(world, edits, NULL) == 15);
  OK(overland_edits_fill(edits, square, 3));
  EXPECT(commit(world, edits, NULL) == 13);
  OK(overland_edits_stamp(edits, square, &grass, 1));
  EXPECT(commit(world, edits, NULL) == 11);
  OK(overland_edits_remove_terrain(edits, square));
  EXPECT(commit(world, edits, NULL) == 15);
  OK(overland_edits_add_terrain(edits, square, &grass, 1));
  EXPECT(commit(world, edits, NULL) == 11);

  const overland_vec2 corners[] = {{7, 0}, {8, 0}, {8, 1}, {7, 1}};
  uint64_t numbers[3], version;
  overland_rect chunk;
  size_t count;
  OK(overland_edits_place_box(edits, square, 0));
  OK(overland_edits_place_disc(edits, (overland_vec2){5.5, 2.5}, 0.6, 0, 0));
  OK(overland_edits_place_polygon(edits, corners, 4, 0, 0));
  EXPECT(commit(world, edits, &report) == -1);
  OK(overland_report_chunks(report, &chunk, 1, &count));
  OK(overland_report_obstacles(report, numbers, 3, &count));
  EXPECT(count == 3 && chunk.x == 0);
  OK(overland_close(report));
  OK(overland_edits_remove_obstacle(edits, numbers[1]));
  OK(overland_world_commit_async(world, edits, &report));
  OK(overland_world_wait_idle(world));
  OK(overland_report_version(report, &version));
  EXPECT(version == 7 && cost_in(world) == 15);
  OK(overland_close(report));

  const overland_link tunnel = {.from = start, .to = goal, .cost = 4, .tag = 77};
  overland_snapshot* snapshot;
  overland_link_entry entry;
  OK(overland_edits_clear(edits));
  OK(overland_edits_add_link(edits, &tunnel));
  EXPECT(commit(world, edits, &report) == 4);
  OK(overland_report_links(report, numbers, 1, &count));
  OK(overland_edits_enable_link(edits, numbers[0], 0));
  EXPECT(commit(world, edits, NULL) == 15);
  OK(overland_world_snapshot(world, &snapshot));
  OK(overland_snapshot_links(snapshot, &entry, 1, &count));
  EXPECT(entry.id == numbers[0] && entry.link.tag == 77 && entry.link.disabled && !entry.link.one_way);
  OK(overland_edits_remove_link(edits, numbers[0]));
  EXPECT(commit(world, edits, NULL) == 15);

  static uint8_t save[1 << 20];
  overland_world* other = open_ring();
  overland_load_options replay;
  OK(overland_world_save(world, save_file));
  OK(overland_world_save_to_memory(other, save, sizeof save, &count));
  OK(overland_world_load(other, save_file, NULL, NULL));
  OK(overland_world_load_from_memory(world, save, count, NULL, NULL));
  EXPECT(cost_in(other) == 15 && cost_in(world) == 11);
  OK(overland_close(other));
  OK(overland_bake_snapshot(snapshot, save_file, NULL, NULL));
  OK(overland_world_open(save_file, NULL, &other));
  EXPECT(cost_in(other) == 15 &&
         overland_world_load_from_memory(other, save, count, NULL, NULL) == OVERLAND_WRONG_WORLD);
  OK(overland_load_options_init(&replay, sizeof replay));
  replay.replay = 1;
  OK(overland_world_load_from_memory(other, save, count, &replay, NULL));
  void* const handles[] = {other, snapshot, report, edits, world};
  for (int i = 0; i < 5; ++i) OK(overland_close(handles[i]));
}

static double no_estimate(void* calls, const overland_cell* cell) {
  *(int*)calls += cell->layer == 0;
  return 0;
}

static void searching(overland_pathfinder* finder, overland_path* path) {
  overland_query query = along_the_top();
  overland_path_info info;
  overland_trace trace;
  overland_cell cells[64];
  size_t count;
  int calls = 0;
  query.algorithm = OVERLAND_ALGORITHM_ASTAR;
  query.trace = OVERLAND_TRACE_CELLS;
  query.custom_heuristic = no_estimate;
  query.context = &calls;
  OK(overland_pathfinder_find(finder, &query, path, &info));
  OK(overland_pathfinder_get_trace(finder, &trace));
  OK(overland_pathfinder_trace_cells(finder, OVERLAND_LIST_CLOSED, cells, 64, &count));
  EXPECT(calls > 0 && trace.nodes_expanded > 0 && count > 0);
  OK(overland_pathfinder_trace_corridor(finder, NULL, 0, &count));
  OK(overland_path_points(path, cells, 64, &count));
  EXPECT(count == 2 && is_at(cells[1], 11, 0));
  OK(overland_path_links(path, NULL, 0, &count));
  EXPECT(count == 0);

  query = along_the_top();
  query.goals = (const overland_cell[]){{11, 2, 0}, {3, 2, 0}};
  query.goal_count = 2;
  OK(overland_pathfinder_find_all(finder, &query, &path, 1));
  OK(overland_path_get_info(path, &info));
  EXPECT(info.cost == 5);
  query.max_cost = 4;
  OK(overland_pathfinder_find(finder, &query, path, &info));
  EXPECT(info.status == OVERLAND_PATH_TOO_COSTLY && overland_path_error(path) == OVERLAND_OK);

  query = along_the_top();
  query.first_stretch = 1;
  OK(overland_pathfinder_begin(finder, &query));
  do {
    OK(overland_pathfinder_resume(finder, (overland_budget){0, 1}, path, &info));
  } while (info.status == OVERLAND_PATH_PENDING);
  while (info.status == OVERLAND_PATH_FIRST_STRETCH) OK(overland_pathfinder_extend(finder, path, &info));
  EXPECT(info.status == OVERLAND_PATH_FOUND && info.cost == 11);
}

static void asking(overland_pathfinder* finder) {
  int32_t flag;
  double cost;
  overland_ray ray;
  overland_cell cell;
  overland_cell_cost range[8];
  overland_region here, there;
  size_t count;
  OK(overland_pathfinder_reachable(finder, start, goal, anyone, &flag));
  OK(overland_pathfinder_estimate(finder, start, goal, anyone, &cost));
  EXPECT(flag && cost > 10 && cost < 16);
  OK(overland_pathfinder_raycast(finder, gap, (overland_cell){5, 2, 0}, 0, &ray));
  EXPECT(!ray.clear && is_at(ray.hit, 5, 1));
  OK(overland_pathfinder_random_reachable(finder, start, (overland_rect){0, 1, 5, 1, 0}, 1, anyone, &cell, &flag));
  EXPECT(flag && is_at(cell, 0, 1));
  OK(overland_pathfinder_movement_range(finder, start, 2, anyone, range, 8, &count));
  EXPECT(count == 5 && range[4].cost == 2);
  OK(overland_pathfinder_region(finder, start, 0, &here, &flag));
  OK(overland_pathfinder_region(finder, goal, 0, &there, &flag));
  EXPECT(flag && here.high == there.high && here.low == there.low);
}

static void checking(overland_world* world, overland_pathfinder* finder, overland_path* path) {
  overland_edits* edits;
  overland_snapshot* before;
  overland_validity validity;
  overland_cell cell;
  size_t count;
  int32_t reachable;
  OK(overland_world_snapshot(world, &before));
  OK(overland_edits_create(&edits));
  OK(overland_edits_fill(edits, (overland_rect){5, 0, 1, 3, 0}, 0));
  OK(overland_pathfinder_would_cut_off(finder, edits, start, &goal, 1, anyone, &cell, 1, &count));
  EXPECT(count == 1 && commit(world, edits, NULL) == -1);
  OK(overland_world_still_valid(world, path, 0, &validity));
  EXPECT(!validity.valid && is_at(validity.cell, 5, 0));
  OK(overland_snapshot_still_valid(before, path, 0, &validity));
  OK(overland_pathfinder_attach_snapshot(finder, before));
  OK(overland_pathfinder_reachable(finder, start, goal, anyone, &reachable));
  EXPECT(validity.valid && reachable);
  OK(overland_pathfinder_attach_world(finder, world));
  OK(overland_pathfinder_reachable(finder, start, goal, anyone, &reachable));
  EXPECT(!reachable);
  OK(overland_close(edits));
  OK(overland_close(before));
}

static void keep_answer(void* path, uint64_t request, const overland_path* answer) {
  EXPECT(request != 0);
  OK(overland_path_copy(path, answer));
}

static void requesting(const overland_world* world, overland_path* path) {
  overland_requests_options sliced;
  overland_requests* requests;
  overland_query query = along_the_top();
  overland_path_info info;
  uint64_t request;
  OK(overland_requests_options_init(&sliced, sizeof sliced));
  sliced.schedule = OVERLAND_SCHEDULE_SLICED;
  OK(overland_requests_create(world, &sliced, &requests));
  OK(overland_requests_submit(requests, &query, NULL, &request));
  OK(overland_requests_prioritize(requests, request, 5));
  OK(overland_requests_poll(requests, request, path, &info));
  EXPECT(info.status == OVERLAND_PATH_PENDING);
  OK(overland_requests_update(requests, no_limit));
  OK(overland_requests_poll(requests, request, path, &info));
  EXPECT(info.cost == 11 && overland_requests_cancel(requests, request) == OVERLAND_INVALID_ARGUMENT);
  if (overland_requests_extend(requests, path, NULL, &request) == OVERLAND_OK)
    OK(overland_requests_cancel(requests, request));

  overland_request_options options;
  overland_request_stats stats;
  OK(overland_request_options_init(&options, sizeof options));
  options.done = keep_answer;
  options.context = path;
  query.goal = gap;
  OK(overland_requests_submit(requests, &query, &options, &request));
  OK(overland_requests_finish(requests));
  OK(overland_path_get_info(path, &info));
  OK(overland_requests_get_stats(requests, &stats));
  EXPECT(info.cost == 5 && stats.delivered == 2);

  overland_follow_options follow;
  overland_follower* follower;
  overland_guidance guidance = {.next = start};
  uint64_t plans;
  size_t count;
  OK(overland_follow_options_init(&follow, sizeof follow));
  OK(overland_follower_create(requests, &follow, &follower));
  OK(overland_follower_go_to(follower, goal));
  for (int frame = 0; frame < 50 && guidance.state != OVERLAND_FOLLOW_ARRIVED; ++frame) {
    OK(overland_requests_update(requests, no_limit));
    OK(overland_follower_update(follower, guidance.next, &guidance));
  }
  OK(overland_follower_plans(follower, &plans));
  EXPECT(is_at(guidance.next, 11, 0) && plans == 1);
  OK(overland_follower_replan(follower));
  OK(overland_follower_stop(follower));
  OK(overland_follower_route(follower, NULL, 0, &count));
  EXPECT(count == 0);
  OK(overland_close(requests));
  OK(overland_close(follower));
}

static overland_field* field_to_goal(const overland_world* world) {
  overland_field_options options;
  overland_field* field;
  overland_flow flow;
  overland_field_stats stats;
  int32_t complete;
  float values[WIDTH * HEIGHT];
  OK(overland_field_options_init(&options, sizeof options));
  OK(overland_field_create(world, &(overland_cell_cost){start, 0}, 1, &options, &field));
  OK(overland_field_set_sources(field, &(overland_cell_cost){goal, 0}, 1));
  OK(overland_field_build(field, no_limit, &complete));
  OK(overland_field_at(field, start, &flow));
  OK(overland_field_read_costs(field, area, values, sizeof ring));
  OK(overland_field_get_stats(field, &stats));
  EXPECT(complete && flow.reached && is_at(flow.next, 1, 0) && values[0] > 10.9 && values[0] < 11.1 &&
         stats.chunks > 0);

  overland_snapshot* snapshot;
  OK(overland_world_snapshot(world, &snapshot));
  OK(overland_snapshot_read_influence(snapshot, &(overland_influence){start, 8, 4}, 1, anyone, area, values,
                                      sizeof ring));
  EXPECT(values[0] == 8 && values[6] == 0);
  OK(overland_close(snapshot));
  return field;
}

static void crowding(const overland_world* world) {
  overland_crowd_options options;
  overland_agent_options newcomer;
  overland_crowd* crowd;
  overland_field* field = field_to_goal(world);
  uint64_t first, second, before, after;
  OK(overland_crowd_options_init(&options, sizeof options));
  options.schedule = OVERLAND_SCHEDULE_LOCKSTEP;
  OK(overland_crowd_create(world, &options, &crowd));
  OK(overland_agent_options_init(&newcomer, sizeof newcomer));
  newcomer.position = (overland_vec2){0.5, 0.5};
  OK(overland_crowd_add(crowd, &newcomer, NULL, &first));
  OK(overland_crowd_add(crowd, &newcomer, NULL, &second));
  OK(overland_crowd_place(crowd, second, (overland_vec2){0.5, 2.5}, 0));
  OK(overland_crowd_set_speed(crowd, second, 2));
  OK(overland_crowd_follow(crowd, first, field));
  OK(overland_close(field));
  OK(overland_crowd_go_to(crowd, second, (overland_cell){6, 2, 0}));
  OK(overland_crowd_checksum(crowd, &before));
  for (int frame = 0; frame < 100; ++frame) OK(overland_crowd_update(crowd, 0.1));
  OK(overland_crowd_checksum(crowd, &after));

  overland_agent agents[2];
  size_t count;
  OK(overland_crowd_agents(crowd, agents, 2, &count));
  EXPECT(before != after && agents[0].state == OVERLAND_AGENT_ARRIVED && is_at(agents[0].cell, 11, 0));
  EXPECT(agents[1].id == second && is_at(agents[1].cell, 6, 2));
  EXPECT(overland_crowd_cross_link(crowd, first) == OVERLAND_INVALID_ARGUMENT);
  OK(overland_crowd_stop(crowd, first));
  OK(overland_crowd_remove(crowd, second));
  OK(overland_crowd_get_agent(crowd, first, agents));
  EXPECT(agents[0].state == OVERLAND_AGENT_IDLE && overland_crowd_get_agent(crowd, second, agents) != OVERLAND_OK);
  OK(overland_close(crowd));
}

int main(int argc, char** argv) {
  EXPECT(argc == 2);
  snprintf(world_file, sizeof world_file, "%s.world", argv[1]);
  snprintf(save_file, sizeof save_file, "%s.save", argv[1]);
  binary_layout();
  baking();
  reading();
  other_sources();
  editing();

  overland_world* world = open_ring();
  overland_pathfinder* finder;
  overland_path* path;
  OK(overland_pathfinder_create(world, &finder));
  OK(overland_path_create(&path));
  requesting(world, path);
  crowding(world);
  searching(finder, path);
  asking(finder);
  checking(world, finder, path);
  OK(overland_close(world));
  OK(overland_close(finder));
  OK(overland_close(path));
  return remove(world_file) != 0 || remove(save_file) != 0;
}
