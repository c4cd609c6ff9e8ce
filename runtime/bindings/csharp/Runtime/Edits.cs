// Changes to a world, gathered into a batch, and the report of their commit.
using System;
using System.Runtime.InteropServices;
using static Overland.Native;

namespace Overland {

/// <summary>
/// A batch of changes for <see cref="World.Commit"/>. It copies what it is given. Unless the world says otherwise,
/// kind 0 is blocked and kind k costs k. One thread at a time.
/// </summary>
public sealed class Edits : NativeObject {
  public Edits() { Check(overland_edits_create(out handle)); }

  /// <summary>Forgets every change.</summary>
  public void Clear() => Check(overland_edits_clear(this));
  /// <summary>Changes one cell.</summary>
  public void Set(Cell cell, byte kind) => Check(overland_edits_set(this, cell, kind));
  /// <summary>Changes every cell of a rectangle, which must lie within the world's bounds.</summary>
  public void Fill(CellRect rect, byte kind) => Check(overland_edits_fill(this, rect, kind));
  /// <summary>Copies a patch over a rectangle, row by row.</summary>
  public void Stamp(CellRect rect, byte[] kinds) => Check(overland_edits_stamp(this, rect, kinds, Length(kinds)));

  /// <summary>Closes one edge of a cell with a thin wall, or opens it.</summary>
  public void SetWall(Cell cell, CellEdge edge, bool closed = true) =>
      Check(overland_edits_set_wall(this, cell, edge, closed));
  /// <summary>Joins two layers. It replaces any seam on the same side of its cells.</summary>
  public void AddSeam(Seam seam) => Check(overland_edits_add_seam(this, ref seam));
  /// <summary>Takes away as much of such a seam as there is.</summary>
  public void Remove(Seam seam) => Check(overland_edits_remove_seam(this, ref seam));

  /// <summary>Lays an obstacle over the terrain. The commit's report names it.</summary>
  public void PlaceBox(CellRect box, byte kind = 0) => Check(overland_edits_place_box(this, box, kind));
  /// <summary>As <see cref="PlaceBox"/>, over the cells whose centres a disc covers.</summary>
  public void PlaceDisc(Vec2 centre, double radius, byte kind = 0, int layer = 0) =>
      Check(overland_edits_place_disc(this, centre, radius, kind, layer));
  /// <summary>As <see cref="PlaceBox"/>, over the cells whose centres a polygon covers.</summary>
  public void PlacePolygon(Vec2[] corners, byte kind = 0, int layer = 0) =>
      Check(overland_edits_place_polygon(this, corners, Length(corners), kind, layer));
  /// <summary>Takes an obstacle away, and so restores what lay beneath.</summary>
  public void Remove(ObstacleId obstacle) => Check(overland_edits_remove_obstacle(this, obstacle));

  /// <summary>Adds a link. The commit's report names it.</summary>
  public void AddLink(Link link) => Check(overland_edits_add_link(this, ref link));
  /// <summary>Switches a link on or off.</summary>
  public void Enable(LinkId link, bool enabled) => Check(overland_edits_enable_link(this, link, enabled));
  /// <summary>Takes a link away.</summary>
  public void Remove(LinkId link) => Check(overland_edits_remove_link(this, link));

  /// <summary>Adds terrain anywhere, row by row, over whatever is there. The bounds grow to hold it.</summary>
  public void AddTerrain(CellRect rect, byte[] kinds) =>
      Check(overland_edits_add_terrain(this, rect, kinds, Length(kinds)));
  /// <summary>Takes terrain away and leaves a gap, which is blocked.</summary>
  public void RemoveTerrain(CellRect rect) => Check(overland_edits_remove_terrain(this, rect));
}

/// <summary>What a commit did. Each member throws if the commit failed. Any thread.</summary>
public sealed class CommitReport : NativeObject {
  delegate int Lister<T>(CommitReport report, T[] items, UIntPtr capacity, out UIntPtr count);

  internal CommitReport(IntPtr report) { SetHandle(report); }

  /// <summary>The version that it published, or 0 while it is still running.</summary>
  public ulong Version {
    get {
      Check(overland_report_version(this, out var version));
      return version;
    }
  }

  /// <summary>Whether it is done, as it must be before its lists are read.</summary>
  public bool IsDone => Version != 0;
  /// <summary>Each chunk in which a cell changed.</summary>
  public CellRect[] ChangedChunks() => List<CellRect>(overland_report_chunks);
  /// <summary>The obstacles placed, in the batch's order.</summary>
  public ObstacleId[] Obstacles() => List<ObstacleId>(overland_report_obstacles);
  /// <summary>The links added, in the batch's order.</summary>
  public LinkId[] Links() => List<LinkId>(overland_report_links);

  T[] List<T>(Lister<T> list) {
    T[] items = null;
    while (Grew(list(this, items, Length(items), out var count), ref items, count)) {}
    return items;
  }
}

static partial class Native {
  [DllImport(Name)] internal static extern int overland_edits_create(out IntPtr edits);
  [DllImport(Name)] internal static extern int overland_edits_clear(Edits edits);
  [DllImport(Name)] internal static extern int overland_edits_set(Edits edits, Cell cell, int kind);
  [DllImport(Name)] internal static extern int overland_edits_fill(Edits edits, CellRect rect, int kind);
  [DllImport(Name)] internal static extern int overland_edits_stamp(
      Edits edits, CellRect rect, byte[] kinds, UIntPtr count);
  [DllImport(Name)] internal static extern int overland_edits_set_wall(
      Edits edits, Cell cell, CellEdge edge, bool closed);
  [DllImport(Name)] internal static extern int overland_edits_add_seam(Edits edits, ref Seam seam);
  [DllImport(Name)] internal static extern int overland_edits_remove_seam(Edits edits, ref Seam seam);
  [DllImport(Name)] internal static extern int overland_edits_place_box(Edits edits, CellRect box, int kind);
  [DllImport(Name)] internal static extern int overland_edits_place_disc(
      Edits edits, Vec2 centre, double radius, int kind, int layer);
  [DllImport(Name)] internal static extern int overland_edits_place_polygon(
      Edits edits, Vec2[] corners, UIntPtr count, int kind, int layer);
  [DllImport(Name)] internal static extern int overland_edits_remove_obstacle(Edits edits, ObstacleId obstacle);
  [DllImport(Name)] internal static extern int overland_edits_add_link(Edits edits, ref Link link);
  [DllImport(Name)] internal static extern int overland_edits_enable_link(Edits edits, LinkId link, bool enabled);
  [DllImport(Name)] internal static extern int overland_edits_remove_link(Edits edits, LinkId link);
  [DllImport(Name)] internal static extern int overland_edits_add_terrain(
      Edits edits, CellRect rect, byte[] kinds, UIntPtr count);
  [DllImport(Name)] internal static extern int overland_edits_remove_terrain(Edits edits, CellRect rect);
  [DllImport(Name)] internal static extern int overland_report_version(CommitReport report, out ulong version);
  [DllImport(Name)] internal static extern int overland_report_chunks(
      CommitReport report, [Out] CellRect[] items, UIntPtr capacity, out UIntPtr count);
  [DllImport(Name)] internal static extern int overland_report_obstacles(
      CommitReport report, [Out] ObstacleId[] items, UIntPtr capacity, out UIntPtr count);
  [DllImport(Name)] internal static extern int overland_report_links(
      CommitReport report, [Out] LinkId[] items, UIntPtr capacity, out UIntPtr count);
}

}
