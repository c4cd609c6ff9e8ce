// Opens a baked world, gets a path, blocks it with an edit, and gets the detour.
using System;
using Overland;

static class Detour {
  static int Main(string[] arguments) {
    if (arguments.Length != 1) return Fail("usage: detour WORLD");
    try {
      using (var world = World.Open(arguments[0], new WorldOptions { MemoryBudget = 64 << 20 }))
      using (var finder = new Pathfinder(world))
      using (var path = new CellPath()) {
        return Run(world, finder, path);
      }
    } catch (OverlandException failure) {
      return Fail(failure.Message);
    }
  }

  static int Run(World world, Pathfinder finder, CellPath path) {
    // Cross the middle of the world. Either end may lie in a lake or a wall, so let both move to open ground.
    CellRect bounds;
    using (var snapshot = world.Snapshot()) bounds = snapshot.Info.Bounds;
    var west = new Cell(bounds.X + bounds.Width / 3, bounds.Y + bounds.Height / 2);
    var east = new Cell(bounds.X + bounds.Width / 3 * 2, west.Y);
    finder.Find(new Query(west, east) { Nudge = 64, Nearest = true }, path);
    if (path.Count < 2) return Fail("there is no way across the middle of this world");
    Console.WriteLine(FormattableString.Invariant($"path: {path.Count} points, cost {path.Cost:F2}"));

    // Drop a boulder on the middle leg.
    Cell from = path[path.Count / 2 - 1], to = path[path.Count / 2];
    using (var edits = new Edits()) {
      edits.PlaceBox(new CellRect((from.X + to.X) / 2 - 1, (from.Y + to.Y) / 2 - 1, 3, 3));
      world.Commit(edits).Dispose();
    }
    var validity = world.StillValid(path);
    if (validity.Valid) return Fail("the boulder missed");
    Console.WriteLine($"blocked at {validity.Cell}");

    var status = finder.Find(new Query(path[0], path[path.Count - 1]), path);
    if (status != PathStatus.Found) return Fail(status.ToString());
    Console.WriteLine(FormattableString.Invariant($"detour: {path.Count} points, cost {path.Cost:F2}"));
    return 0;
  }

  static int Fail(string why) {
    Console.Error.WriteLine("detour: " + why);
    return 1;
  }
}
