// One version of a world, and what can be read from it without a search.
using System;
using System.Runtime.InteropServices;
using static Overland.Native;

namespace Overland {

/// <summary>Which steps are allowed.</summary>
public enum Moves { Eight, Four, EightCut }

/// <summary>What a world is, apart from its cells.</summary>
public struct WorldInfo {
  /// <summary>0 for a world just opened; each commit adds one.</summary>
  public ulong Version;
  public Placement Placement;
  /// <summary>The rectangle around all terrain, of every layer.</summary>
  public CellRect Bounds;
  public int Layers, Levels;
  public Moves Moves;
  public bool HasHeights;
  public int ProfileCount;
}

/// <summary>Something felt nearby, such as a threat: Strength at its cell, and nothing at the cost Range.</summary>
public struct Influence {
  public Cell Cell;
  public double Strength, Range;
}

/// <summary>A world as it was after one commit. It never changes. Any thread.</summary>
public sealed class Snapshot : NativeObject {
  internal Snapshot(World world) { Check(overland_world_snapshot(world, out handle)); }

  /// <summary>What the world is, apart from its cells.</summary>
  public WorldInfo Info {
    get {
      Check(overland_snapshot_get_info(this, out var info));
      return info;
    }
  }

  /// <summary>The number of the profile with that name, which must exist.</summary>
  public int FindProfile(string name) {
    Check(overland_snapshot_find_profile(this, name, out var number));
    return number;
  }

  /// <summary>Fills the caller's array with the kinds of a rectangle, row by row, obstacles included.</summary>
  public void ReadKinds(CellRect rect, byte[] kinds) =>
      Check(overland_snapshot_read_kinds(this, rect, kinds, Length(kinds)));

  /// <summary>The same with what a profile pays to stand on each cell; 0 is blocked.</summary>
  public void ReadCosts(CellRect rect, byte[] costs, int profile = 0) =>
      Check(overland_snapshot_read_costs(this, rect, profile, costs, Length(costs)));

  /// <summary>The same with the sum of some influences, which spread as the walker would.</summary>
  public void ReadInfluence(Influence[] sources, CellRect rect, float[] values, Walker walker = default(Walker)) =>
      Check(overland_snapshot_read_influence(this, sources, Length(sources), walker, rect, values, Length(values)));

  /// <summary>The same with the thin walls of each cell.</summary>
  public void ReadWalls(CellRect rect, Walls[] walls) =>
      Check(overland_snapshot_read_walls(this, rect, walls, Length(walls)));

  /// <summary>The seams whose west or north cells are in a rectangle, cut to it.</summary>
  public Seam[] Seams(CellRect rect) {
    Seam[] seams = null;
    while (Grew(overland_snapshot_seams(this, rect, seams, Length(seams), out var count), ref seams, count)) {}
    return seams;
  }

  /// <summary>The centre of a cell in the game's units, with its height if the world has heights.</summary>
  public Position PositionOf(Cell cell) {
    Check(overland_snapshot_position_of(this, cell, out var position));
    return position;
  }

  /// <summary>The cell under a position, on the layer whose floor is nearest.</summary>
  public Cell CellAt(Position position) {
    Check(overland_snapshot_cell_at(this, position, out var cell));
    return cell;
  }
}

static partial class Native {
  [DllImport(Name)] internal static extern int overland_world_snapshot(World world, out IntPtr snapshot);
  [DllImport(Name)] internal static extern int overland_snapshot_get_info(Snapshot snapshot, out WorldInfo info);
  [DllImport(Name)] internal static extern int overland_snapshot_find_profile(
      Snapshot snapshot, [MarshalAs(Utf8)] string name, out int number);
  [DllImport(Name)] internal static extern int overland_snapshot_read_kinds(
      Snapshot snapshot, CellRect rect, [Out] byte[] kinds, UIntPtr capacity);
  [DllImport(Name)] internal static extern int overland_snapshot_read_costs(
      Snapshot snapshot, CellRect rect, int profile, [Out] byte[] costs, UIntPtr capacity);
  [DllImport(Name)] internal static extern int overland_snapshot_read_influence(
      Snapshot snapshot, Influence[] sources, UIntPtr count, Walker walker, CellRect rect, [Out] float[] values,
      UIntPtr capacity);
  [DllImport(Name)] internal static extern int overland_snapshot_read_walls(
      Snapshot snapshot, CellRect rect, [Out] Walls[] walls, UIntPtr capacity);
  [DllImport(Name)] internal static extern int overland_snapshot_seams(
      Snapshot snapshot, CellRect rect, [Out] Seam[] items, UIntPtr capacity, out UIntPtr count);
  [DllImport(Name)] internal static extern int overland_snapshot_position_of(
      Snapshot snapshot, Cell cell, out Position position);
  [DllImport(Name)] internal static extern int overland_snapshot_cell_at(
      Snapshot snapshot, Position position, out Cell cell);
}

}
