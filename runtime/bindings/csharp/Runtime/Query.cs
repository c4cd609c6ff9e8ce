// What can be asked of a path search. All are plain values, laid out as in overland.h.
using System;
using System.Runtime.InteropServices;
using static Overland.Native;

namespace Overland {

/// <summary>How to search. Hierarchy is the fastest and nearly optimal; Optimal gives the cheapest path.</summary>
public enum Algorithm { Hierarchy, Optimal, AStar, Dijkstra, Bfs, Dfs, Jps }

/// <summary>The estimate that guides A*.</summary>
public enum Heuristic { Automatic, Manhattan, Euclidean, Octile, Chebyshev }

/// <summary>Who is walking. The default value is the default profile, with every link.</summary>
public struct Walker {
  public int Profile;
  /// <summary>Links whose Groups share a bit with this are not taken.</summary>
  public uint BarredLinks;
}

/// <summary>How much may be done in one call: whichever runs out first. Zero is no limit.</summary>
public struct Budget {
  public ulong Microseconds;
  /// <summary>Each unit is about one expanded cell. They count the same on every machine.</summary>
  public ulong Work;
}

/// <summary>A request for a path. Make one with <c>new Query(start, goal)</c>, which sets the defaults.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Query {
  uint structSize;
  public Cell Start, Goal;
  public Walker Walker;
  public Algorithm Algorithm;
  /// <summary>Joins points by straight lines at any angle, where that costs no more.</summary>
  public bool Smooth;
  /// <summary>Refines only the beginning of a long path. <see cref="Pathfinder.Extend"/> adds the rest.</summary>
  public bool FirstStretch;
  /// <summary>If false, a query that needs the disk answers Pending. Ask again later.</summary>
  public bool Wait;
  /// <summary>A blocked start moves to a passable cell up to this many cells away, at most 64.</summary>
  public int Nudge;
  /// <summary>If the goal is blocked or cut off, goes to the reachable cell nearest to it.</summary>
  public bool Nearest;
  /// <summary>If not empty, any cell of it will do, and Goal is ignored.</summary>
  public CellRect GoalArea;
  /// <summary>Any cell within this straight-line distance of Goal will do.</summary>
  public double Range;
  /// <summary>A dearer path is TooCostly.</summary>
  public double MaxCost;
  /// <summary>Multiplies the heuristic of A*.</summary>
  public double Weight;
  internal IntPtr Goals;
  internal UIntPtr GoalCount;
  public Heuristic Heuristic;
  int trace;
  IntPtr customHeuristic, context;

  public Query(Cell start, Cell goal) {
    Check(overland_query_init(out this, SizeOf<Query>()));
    Start = start;
    Goal = goal;
  }

  internal void RequireConstructed() {
    if (structSize == 0) throw new ArgumentException("Make a query with new Query(start, goal).");
  }
}

static partial class Native {
  [DllImport(Name)] internal static extern int overland_query_init(out Query query, UIntPtr size);
}

}
