// The C# binding, run as a game would use it. The argument is a baked world.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using Overland;

static class Tests {
  // On the ring, the way along the top row costs 11, and the way round the bottom 15.
  static readonly Cell Start = new Cell(0, 0), Goal = new Cell(11, 0), Gap = new Cell(5, 0);
  static readonly CellRect Area = new CellRect(0, 0, 12, 3);
  static string bakedWorld;

  static World Ring() {
    var world = World.CreateEmpty();
    var kinds = "............" + ".##########." + "............";
    Commit(world, edits => edits.AddTerrain(Area, kinds.Select(cell => (byte)(cell == '.' ? 1 : 0)).ToArray()));
    return world;
  }

  static CommitReport Commit(World world, Action<Edits> change) {
    using (var edits = new Edits()) {
      change(edits);
      return world.Commit(edits);
    }
  }

  static double CostIn(World world) {
    using (var finder = new Pathfinder(world))
    using (var path = new CellPath()) {
      return finder.Find(new Query(Start, Goal), path) == PathStatus.Found ? path.Cost : -1;
    }
  }

  static void Equal<T>(T expected, T actual) {
    if (!Equals(expected, actual)) throw new Exception($"expected {expected}, got {actual}");
  }

  static T Throws<T>(Action action) where T : Exception {
    try {
      action();
    } catch (T failure) {
      return failure;
    }
    throw new Exception($"expected {typeof(T).Name}");
  }

  public static void OpensFilesAndImagesWithOptions() {
    var file = Path.Combine(Path.GetTempPath(), $"överland 世界 {Guid.NewGuid()}.world");
    File.Copy(bakedWorld, file);
    using (var world = World.Open(file, new WorldOptions { MemoryBudget = 8 << 20, Threads = 1, SpillFolder = "." }))
    using (var image = World.OpenMemory(File.ReadAllBytes(file))) {
      GC.Collect();
      var info = image.Snapshot().Info;
      Equal(world.Snapshot().Info.Bounds.Width, info.Bounds.Width);
      Equal(1, info.ProfileCount);
      Equal(0, image.Snapshot().FindProfile("default"));
      Equal(new Cell(3, 4), image.Snapshot().CellAt(image.Snapshot().PositionOf(new Cell(3, 4))));
      var focus = world.AddFocus(new CellRect(0, 0, 64, 64));
      world.MoveFocus(focus, info.Bounds);
      world.WaitIdle();
      Equal(true, world.Stats().PageLoads > 0);
      world.RemoveFocus(focus);
      world.Evict();
      Equal(true, world.Stats().Evictions > 0);
    }
    File.Delete(file);
    var failure = Throws<OverlandException>(() => World.Open(file));
    Equal(ErrorCode.Io, failure.Code);
    Equal(true, failure.Message.Contains(file));
    Throws<OverlandException>(() => World.Open(bakedWorld, new WorldOptions { Threads = -1 }));
    Equal("1.", Library.Version.Substring(0, 2));
  }

  public static void EditsBlockAPathAndSavesRestoreIt() {
    var world = Ring();
    var path = new CellPath();
    Equal(PathStatus.Found, new Pathfinder(world).Find(new Query(Start, Goal), path));
    Equal("0,0 11,0", string.Join(" ", path.Points));
    Throws<IndexOutOfRangeException>(() => Equal(Goal, path[2]));
    var save = world.SaveToMemory();

    var report = Commit(world, edits => edits.PlaceDisc(new Vec2(5.5, 0.5), 0.6));
    Equal(Gap, world.StillValid(path).Cell);
    Equal(15.0, CostIn(world));
    Equal(1, report.ChangedChunks().Length);
    Commit(world, edits => edits.Remove(report.Obstacles().Single()));
    Equal(true, world.StillValid(path).Valid);

    var later = new Edits();
    later.Fill(new CellRect(5, 0, 1, 3), 0);
    Equal(Goal, new Pathfinder(world).WouldCutOff(later, Start, new[] { Start, Goal }).Single());
    report = world.CommitInBackground(later);
    world.WaitIdle();
    Equal(true, report.IsDone);
    Equal(-1.0, CostIn(world));
    world.LoadFromMemory(save);
    Equal(11.0, CostIn(world));
  }

  public static void EveryFieldOfAQueryReachesTheLibrary() {
    var world = Ring();
    var finder = new Pathfinder(world);
    var path = new CellPath();
    var wall = new Cell(5, 1);
    Equal(PathStatus.Nearest, finder.Find(new Query(Start, wall) { Nearest = true }, path));
    Equal(PathStatus.Found, finder.Find(new Query(wall, Goal) { Nudge = 1 }, path));
    Equal(PathStatus.TooCostly, finder.Find(new Query(Start, Goal) { MaxCost = 10 }, path));
    finder.Find(new Query(Start, Goal) { Range = 2 }, path);
    Equal(9.0, path.Cost);
    finder.Find(new Query(Start, Goal) { GoalArea = new CellRect(4, 0, 3, 3) }, path);
    Equal(4.0, path.Cost);
    finder.Find(new Query(Start, Goal), new[] { Goal, new Cell(1, 2) }, path);
    Equal(3.0, path.Cost);
    Throws<OverlandException>(() => finder.Find(new Query(Start, Goal) { Heuristic = (Heuristic)9 }, path));

    var link = new Link { From = Start, To = Goal, Cost = 2, Tag = 77, Groups = 4, OneWay = true };
    var id = Commit(world, edits => edits.AddLink(link)).Links().Single();
    var paths = new[] { new CellPath(), new CellPath(), new CellPath() };
    var barred = new Query(Start, Goal) { Walker = new Walker { BarredLinks = 4 } };
    finder.FindAll(new[] { new Query(Start, Goal), new Query(Goal, Start), barred }, paths);
    Equal("2 11 11", string.Join(" ", paths.Select(each => each.Cost)));
    Equal(new LinkUse { Point = 0, Link = id, Tag = 77 }, paths[0].Links.Single());
  }

  public static void ClosesAWayAndBridgesIt() {
    var world = Ring();
    Commit(world, edits => edits.SetWall(Gap, CellEdge.East));
    Equal(15.0, CostIn(world));
    var walls = new Walls[2];
    world.Snapshot().ReadWalls(new CellRect(4, 0, 2, 1), walls);
    Equal("None East", string.Join(" ", walls));

    var up = new Seam(new Cell(4, 0), CellEdge.East, 1, 1);
    Commit(world, edits => {
      edits.AddTerrain(new CellRect(5, 0, 2, 1, 1), new byte[] { 1, 1 });
      edits.AddSeam(up);
      edits.AddSeam(new Seam(new Cell(6, 0, 1), CellEdge.East, 1, 0));
    });
    Equal(11.0, CostIn(world));
    Equal(up, world.Snapshot().Seams(Area).Single());
    Commit(world, edits => edits.Remove(up));
    Equal(15.0, CostIn(world));
  }

  public static void AnswersOtherQuestions() {
    var finder = new Pathfinder(Ring());
    Equal(true, finder.Reachable(Start, Goal));
    Equal(double.PositiveInfinity, finder.Estimate(Start, new Cell(5, 1)));
    Equal(new Cell(5, 1), finder.Raycast(Gap, new Cell(5, 2)).Hit);
    Equal(new Cell(0, 1), finder.RandomReachable(Start, new CellRect(0, 1, 5, 1), 1).Value);
    CellCost[] cells = null;
    Equal(5, finder.MovementRange(Start, 2, ref cells));
    Equal(26, finder.MovementRange(Start, 99, ref cells));
    Equal(13.0, cells[25].Cost);
    var path = new CellPath();
    finder.Begin(new Query(Start, Goal) { Algorithm = Algorithm.Dijkstra });
    while (finder.Resume(new Budget { Work = 1 }, path) == PathStatus.Pending) {}
    Equal(11.0, path.Cost);
  }

  public static void MisuseThrowsAndNeverCrashes() {
    var world = Ring();
    var finder = new Pathfinder(world);
    var path = new CellPath();
    Throws<ArgumentException>(() => finder.Find(new Query { Goal = Goal }, path));
    Throws<ArgumentNullException>(() => finder.Find(new Query(Start, Goal), null));
    var failure = Throws<OverlandException>(() => world.Snapshot().ReadKinds(Area, new byte[5]));
    Equal(ErrorCode.BufferTooSmall, failure.Code);
    world.Dispose();
    world.Dispose();
    Throws<ObjectDisposedException>(() => world.Evict());
    Equal(PathStatus.Found, finder.Find(new Query(Start, Goal), path));
    path.Dispose();
    Throws<OverlandException>(() => finder.FindAll(new[] { new Query(Start, Goal) }, new[] { path }));
    for (int i = 0; i < 20; ++i) new Crowd(Ring());
    GC.Collect();
    GC.WaitForPendingFinalizers();
  }

  public static void AFrameMakesNoGarbage() {
    var world = Ring();
    var finder = new Pathfinder(world);
    var requests = new Requests(world, new RequestsOptions { Schedule = Schedule.Sliced });
    var crowd = new Crowd(world);
    crowd.Add(new AgentOptions { Position = new Vec2(0.5, 0.5) });
    var path = new CellPath();
    Agent[] agents = null;
    double total = 0;
    Action frames = () => {
      for (int i = 0; i < 500; ++i) {
        finder.Find(new Query(Start, Goal), path);
        var request = requests.Submit(new Query(Goal, Start));
        requests.Update();
        requests.Poll(request, path);
        crowd.Update(0.01);
        if (world.StillValid(path).Valid) total += path[0].X * crowd.ReadAgents(ref agents);
      }
    };
    frames();
    long before = GC.GetAllocatedBytesForCurrentThread();
    frames();
    Equal(0L, GC.GetAllocatedBytesForCurrentThread() - before);
    Equal(11000.0, total);
    GC.KeepAlive(new byte[100]);
    Equal(true, GC.GetAllocatedBytesForCurrentThread() > before);  // so the counter does count
  }

  public static void TasksEndInsideUpdateOnItsThread() {
    var requests = new Requests(Ring());
    var path = new CellPath();
    int thread = 0;
    Func<System.Threading.Tasks.Task<double>> thereAndBack = async () => {
      await requests.FindAsync(new Query(Start, Goal), path);
      double there = path.Cost;
      await requests.FindAsync(new Query(Goal, Gap), path);
      thread = Thread.CurrentThread.ManagedThreadId;
      return there + path.Cost;
    };
    var trip = thereAndBack();
    Equal(false, trip.IsCompleted);
    while (!trip.IsCompleted) requests.Update();
    Equal(17.0, trip.Result);
    Equal(Thread.CurrentThread.ManagedThreadId, thread);

    var cancelled = requests.FindAsync(new Query(Start, Goal), path, 0, new CancellationToken(true));
    var gone = new CellPath();
    var failed = requests.FindAsync(new Query(Start, Goal), gone);
    gone.Dispose();
    requests.Finish();
    var orphan = requests.FindAsync(new Query(Start, Goal), path);
    requests.Dispose();
    Equal(true, cancelled.IsCanceled && failed.IsFaulted && orphan.IsCanceled);
  }

  public static void FollowersFieldsAndCrowdsArrive() {
    var world = Ring();
    var requests = new Requests(world);
    var follower = new Follower(requests, new FollowOptions { Nearest = true });
    follower.GoTo(new Cell(5, 1));
    var guidance = new Guidance { Next = Start };
    for (int frame = 0; frame < 50 && guidance.State != FollowState.Arrived; ++frame) {
      requests.Finish();
      guidance = follower.Update(guidance.Next);
    }
    Equal(Gap, guidance.Next);

    var field = new Field(world, new[] { new CellCost(Goal) }, new FieldOptions { Range = 11.5 });
    Equal(new Cell(1, 0), field.At(Start).Next);
    Equal(false, field.At(new Cell(0, 1)).Reached);
    var values = new float[36];
    world.Snapshot().ReadInfluence(new[] { new Influence { Cell = Gap, Strength = 8, Range = 4 } }, Area, values);
    Equal(8f, values[5]);

    var crowd = new Crowd(world, new CrowdOptions { Schedule = Schedule.Lockstep });
    var drifter = crowd.Add(new AgentOptions { Position = new Vec2(0.5, 0.5) });
    var runner = crowd.Add(new AgentOptions { Position = new Vec2(0.5, 2.5), Speed = 8, Radius = 0.25 });
    crowd.Follow(drifter, field);
    crowd.GoTo(runner, new Cell(6, 2));
    for (int frame = 0; frame < 100; ++frame) crowd.Update(0.1);
    Agent[] agents = null;
    Equal(2, crowd.ReadAgents(ref agents));
    Equal(Goal, crowd[drifter].Cell);
    Equal($"{runner} 6,2 Arrived 0.25", FormattableString.Invariant(
        $"{agents[1].Id} {agents[1].Cell} {agents[1].State} {agents[1].Radius}"));
    crowd.Remove(runner);
    Throws<OverlandException>(() => crowd.Stop(runner));
  }

  public static void EveryImportIsInTheLibrary() {
    System.Runtime.InteropServices.Marshal.PrelinkAll(typeof(World).Assembly.GetType("Overland.Native", true));
  }

  static int Main(string[] arguments) {
    bakedWorld = arguments[0];
    int failures = 0;
    foreach (var test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static)) {
      try {
        test.Invoke(null, null);
        Console.WriteLine($"passed {test.Name}");
      } catch (TargetInvocationException failure) {
        Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
        ++failures;
      }
    }
    return failures;
  }
}
