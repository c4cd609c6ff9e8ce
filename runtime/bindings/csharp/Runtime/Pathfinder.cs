// Searching a world.
using System;
using System.Runtime.InteropServices;
using static Overland.Native;

namespace Overland {

/// <summary>Where a straight line between two cell centres ends.</summary>
public struct CellRay {
  /// <summary>If clear: the cost of walking it.</summary>
  public double Cost;
  /// <summary>Whether it touches no blocked cell, not even at a corner.</summary>
  public bool Clear;
  /// <summary>The last passable cell on it.</summary>
  public Cell Last;
  /// <summary>If not clear: the first blocked cell.</summary>
  public Cell Hit;
}

/// <summary>
/// The working memory of searches. A call that fills one path throws where its status is Failed or OverBudget. One
/// thread at a time: make one for each thread.
/// </summary>
public sealed class Pathfinder : NativeObject {
  /// <summary>Searches whichever version of the world is newest at each call.</summary>
  public Pathfinder(World world) { Check(overland_pathfinder_create(world, out handle)); }

  /// <summary>Turns to another world, and keeps the working memory.</summary>
  public void Attach(World world) => Check(overland_pathfinder_attach_world(this, world));
  /// <summary>Turns to one fixed version.</summary>
  public void Attach(Snapshot snapshot) => Check(overland_pathfinder_attach_snapshot(this, snapshot));

  /// <summary>Answers a query into the caller's path, and returns the path's status.</summary>
  public PathStatus Find(Query query, CellPath path) {
    query.RequireConstructed();
    int status = overland_pathfinder_find(this, ref query, path, out var info);
    return path.Conclude(status, info);
  }

  /// <summary>The same, to whichever of many goals is the cheapest to reach.</summary>
  public PathStatus Find(Query query, Cell[] goals, CellPath path) {
    var pinned = GCHandle.Alloc(goals, GCHandleType.Pinned);
    try {
      query.Goals = pinned.AddrOfPinnedObject();
      query.GoalCount = Length(goals);
      return Find(query, path);
    } finally {
      pinned.Free();
    }
  }

  /// <summary>Answers queries in parallel, each into the path of the same index, which has its own status.</summary>
  public void FindAll(Query[] queries, CellPath[] paths) {
    if (queries.Length != paths.Length) throw new ArgumentException("There must be a path for each query.");
    foreach (var query in queries) query.RequireConstructed();
    // A path that is disposed of meanwhile is safe: the library checks each handle.
    var handles = Array.ConvertAll(paths, path => path.DangerousGetHandle());
    Check(overland_pathfinder_find_all(this, queries, handles, Length(queries)));
    foreach (var path in paths) path.Fetch();
  }

  /// <summary>Appends the next stretch to a path whose status is FirstStretch. The last one makes it Found.</summary>
  public PathStatus Extend(CellPath path) {
    int status = overland_pathfinder_extend(this, path, out var info);
    return path.Conclude(status, info);
  }

  /// <summary>Sets up a query for <see cref="Resume"/>. Any other search abandons it.</summary>
  public void Begin(Query query) {
    query.RequireConstructed();
    Check(overland_pathfinder_begin(this, ref query));
  }

  /// <summary>Goes on with that query. Returns Pending until the path is filled.</summary>
  public PathStatus Resume(Budget budget, CellPath path) {
    int status = overland_pathfinder_resume(this, budget, path, out var info);
    return path.Conclude(status, info);
  }

  /// <summary>Whether any path exists. Exact, and needs no search.</summary>
  public bool Reachable(Cell start, Cell goal, Walker walker = default(Walker)) {
    Check(overland_pathfinder_reachable(this, start, goal, walker, out var reachable));
    return reachable;
  }

  /// <summary>The cost of a path from the abstract graph alone, a little high; infinity if there is none.</summary>
  public double Estimate(Cell start, Cell goal, Walker walker = default(Walker)) {
    Check(overland_pathfinder_estimate(this, start, goal, walker, out var cost));
    return cost;
  }

  /// <summary>Follows the line between two cell centres of one layer.</summary>
  public CellRay Raycast(Cell from, Cell to, int profile = 0) {
    Check(overland_pathfinder_raycast(this, from, to, profile, out var ray));
    return ray;
  }

  /// <summary>A cell of an area that can be reached from start, chosen by the seed alone, or null.</summary>
  public Cell? RandomReachable(Cell start, CellRect area, ulong seed, Walker walker = default(Walker)) {
    Check(overland_pathfinder_random_reachable(this, start, area, seed, walker, out var cell, out var found));
    return found ? cell : (Cell?)null;
  }

  /// <summary>
  /// Lists the cells that can be reached for at most maxCost, cheapest first, and returns how many there are. The array
  /// is replaced if it is null or too short.
  /// </summary>
  public int MovementRange(Cell start, double maxCost, ref CellCost[] cells, Walker walker = default(Walker)) {
    UIntPtr count;
    while (Grew(overland_pathfinder_movement_range(this, start, maxCost, walker, cells, Length(cells), out count),
                ref cells, count)) {}
    return (int)count;
  }

  /// <summary>Those of the cells that can be reached from anchor now but could not after the edits.</summary>
  public Cell[] WouldCutOff(Edits edits, Cell anchor, Cell[] cells, Walker walker = default(Walker)) {
    var cutOff = new Cell[cells.Length];
    Check(overland_pathfinder_would_cut_off(this, edits, anchor, cells, Length(cells), walker, cutOff, Length(cutOff),
                                            out var count));
    Array.Resize(ref cutOff, (int)count);
    return cutOff;
  }
}

static partial class Native {
  [DllImport(Name)] internal static extern int overland_pathfinder_create(World world, out IntPtr finder);
  [DllImport(Name)] internal static extern int overland_pathfinder_attach_world(Pathfinder finder, World world);
  [DllImport(Name)] internal static extern int overland_pathfinder_attach_snapshot(Pathfinder finder, Snapshot version);
  [DllImport(Name)] internal static extern int overland_pathfinder_find(
      Pathfinder finder, ref Query query, CellPath path, out PathInfo info);
  [DllImport(Name)] internal static extern int overland_pathfinder_find_all(
      Pathfinder finder, Query[] queries, IntPtr[] paths, UIntPtr count);
  [DllImport(Name)] internal static extern int overland_pathfinder_extend(
      Pathfinder finder, CellPath path, out PathInfo info);
  [DllImport(Name)] internal static extern int overland_pathfinder_begin(Pathfinder finder, ref Query query);
  [DllImport(Name)] internal static extern int overland_pathfinder_resume(
      Pathfinder finder, Budget budget, CellPath path, out PathInfo info);
  [DllImport(Name)] internal static extern int overland_pathfinder_reachable(
      Pathfinder finder, Cell start, Cell goal, Walker walker, out bool reachable);
  [DllImport(Name)] internal static extern int overland_pathfinder_estimate(
      Pathfinder finder, Cell start, Cell goal, Walker walker, out double cost);
  [DllImport(Name)] internal static extern int overland_pathfinder_raycast(
      Pathfinder finder, Cell from, Cell to, int profile, out CellRay ray);
  [DllImport(Name)] internal static extern int overland_pathfinder_random_reachable(
      Pathfinder finder, Cell start, CellRect area, ulong seed, Walker walker, out Cell cell, out bool found);
  [DllImport(Name)] internal static extern int overland_pathfinder_movement_range(
      Pathfinder finder, Cell start, double maxCost, Walker walker, [Out] CellCost[] items, UIntPtr capacity,
      out UIntPtr count);
  [DllImport(Name)] internal static extern int overland_pathfinder_would_cut_off(
      Pathfinder finder, Edits edits, Cell anchor, Cell[] cells, UIntPtr cellCount, Walker walker, [Out] Cell[] items,
      UIntPtr capacity, out UIntPtr count);
}

}
