// A live world: opening it, editing it, streaming it and saving it.
using System;
using System.Runtime.InteropServices;
using static Overland.Native;

namespace Overland {

/// <summary>Names a focus of one world.</summary>
public enum FocusId : ulong { None }

/// <summary>How a world uses the machine.</summary>
[StructLayout(LayoutKind.Sequential)]
public sealed class WorldOptions {
  uint structSize;
  bool copyImage;
  /// <summary>Bytes for pages of every level, edited ones too. 0 is no limit.</summary>
  public ulong MemoryBudget;
  /// <summary>Bytes of working memory that one search may take, outside the budget.</summary>
  public ulong ScratchLimit;
  /// <summary>Where edited pages go when there is no room. Null is the temporary folder.</summary>
  [MarshalAs(UnmanagedType.LPUTF8Str)] public string SpillFolder;
  /// <summary>How many threads work at once; 0 is one for each core. With 1 no thread is started.</summary>
  public int Threads;
  IntPtr submit, submitContext, progress, progressContext;

  public WorldOptions() {
    Check(overland_world_options_init(this, SizeOf<WorldOptions>()));
    copyImage = true;  // the garbage collector moves arrays
  }
}

/// <summary>Counts of a world's memory and disk traffic.</summary>
public struct WorldStats {
  public ulong ResidentBytes, PeakResidentBytes, ChunkLoads, PageLoads, Evictions, Spills;
}

/// <summary>A world that can be searched and edited. Any thread: writers take turns, and readers never wait.</summary>
public sealed class World : NativeObject {
  World() {}

  /// <summary>Opens a baked file, which is never written. Pages are read as they are needed.</summary>
  public static World Open(string file, WorldOptions options = null) {
    var world = new World();
    Check(overland_world_open(file, options, out world.handle));
    return world;
  }

  /// <summary>Opens a copy of a baked file's bytes, as from an engine's archive.</summary>
  public static World OpenMemory(byte[] image, WorldOptions options = null) {
    var world = new World();
    Check(overland_world_open_memory(image, Length(image), options ?? new WorldOptions(), out world.handle));
    return world;
  }

  /// <summary>Makes a world with no terrain, to be grown by <see cref="Edits.AddTerrain"/>.</summary>
  public static World CreateEmpty(Moves moves = Moves.Eight, WorldOptions options = null) {
    var world = new World();
    var terrain = new TerrainHead { StructSize = (uint)SizeOf<TerrainHead>(), Moves = moves };
    Check(overland_world_create(ref terrain, options, out world.handle));
    return world;
  }

  /// <summary>The newest version, which the caller disposes of.</summary>
  public Snapshot Snapshot() => new Snapshot(this);

  /// <summary>Checks a path from one of its points onward, reading only chunks that have changed.</summary>
  public Validity StillValid(CellPath path, int fromPoint = 0) {
    Check(overland_world_still_valid(this, path, (UIntPtr)checked((uint)fromPoint), out var validity));
    return validity;
  }

  /// <summary>Applies a batch and repairs the graph. After an exception nothing has changed.</summary>
  public CommitReport Commit(Edits edits) {
    Check(overland_world_commit(this, edits, out var report));
    return new CommitReport(report);
  }

  /// <summary>Commits a copy of the batch in the background. The report says when it is done.</summary>
  public CommitReport CommitInBackground(Edits edits) {
    Check(overland_world_commit_async(this, edits, out var report));
    return new CommitReport(report);
  }

  /// <summary>Writes all committed edits. The file is replaced whole or not at all.</summary>
  public void Save(string file) => Check(overland_world_save(this, file));

  /// <summary>The same bytes, for the game's own saves and for rollback.</summary>
  public byte[] SaveToMemory() {
    byte[] bytes = null;
    UIntPtr count;
    while (Grew(overland_world_save_to_memory(this, bytes, Length(bytes), out count), ref bytes, count)) {}
    Array.Resize(ref bytes, (int)count);
    return bytes;
  }

  /// <summary>Replaces all edits by those of a save. Only with replay may it be another world's.</summary>
  public void Load(string file, bool replay = false) {
    var options = new LoadOptions(replay);
    Check(overland_world_load(this, file, ref options, IntPtr.Zero));
  }

  /// <summary>As <see cref="Load"/>, from the bytes of a save.</summary>
  public void LoadFromMemory(byte[] bytes, bool replay = false) {
    var options = new LoadOptions(replay);
    Check(overland_world_load_from_memory(this, bytes, Length(bytes), ref options, IntPtr.Zero));
  }

  /// <summary>Loads an area in the background and keeps it in memory, as around a player.</summary>
  public FocusId AddFocus(CellRect area) {
    Check(overland_world_add_focus(this, area, out var focus));
    return focus;
  }

  /// <summary>Moves a focus, as its player moves.</summary>
  public void MoveFocus(FocusId focus, CellRect area) => Check(overland_world_move_focus(this, focus, area));
  /// <summary>Lets its pages go.</summary>
  public void RemoveFocus(FocusId focus) => Check(overland_world_remove_focus(this, focus));
  /// <summary>Returns when all background commits and loads asked for so far are done.</summary>
  public void WaitIdle() => Check(overland_world_wait_idle(this));
  /// <summary>Drops or spills every page that is not in use.</summary>
  public void Evict() => Check(overland_world_evict(this));

  /// <summary>The counts as they stand.</summary>
  public WorldStats Stats() {
    Check(overland_world_get_stats(this, out var stats));
    return stats;
  }
}

static partial class Native {
  // The first fields of overland_terrain. The library gives the others their defaults.
  internal struct TerrainHead {
    internal uint StructSize;
    internal Moves Moves;
  }

  [StructLayout(LayoutKind.Sequential)]
  internal struct LoadOptions {
    readonly uint structSize;
    readonly bool replay;

    internal LoadOptions(bool replay) { structSize = (uint)SizeOf<LoadOptions>(); this.replay = replay; }
  }

  [DllImport(Name)] internal static extern int overland_world_options_init([Out] WorldOptions options, UIntPtr size);
  [DllImport(Name)] internal static extern int overland_world_open(
      [MarshalAs(Utf8)] string file, WorldOptions options, out IntPtr world);
  [DllImport(Name)] internal static extern int overland_world_open_memory(
      byte[] image, UIntPtr size, WorldOptions options, out IntPtr world);
  [DllImport(Name)] internal static extern int overland_world_create(
      ref TerrainHead terrain, WorldOptions options, out IntPtr world);
  [DllImport(Name)] internal static extern int overland_world_still_valid(
      World world, CellPath path, UIntPtr fromPoint, out Validity validity);
  [DllImport(Name)] internal static extern int overland_world_commit(World world, Edits edits, out IntPtr report);
  [DllImport(Name)] internal static extern int overland_world_commit_async(World world, Edits edits, out IntPtr report);
  [DllImport(Name)] internal static extern int overland_world_save(World world, [MarshalAs(Utf8)] string file);
  [DllImport(Name)] internal static extern int overland_world_save_to_memory(
      World world, [Out] byte[] bytes, UIntPtr capacity, out UIntPtr count);
  [DllImport(Name)] internal static extern int overland_world_load(
      World world, [MarshalAs(Utf8)] string file, ref LoadOptions options, IntPtr report);
  [DllImport(Name)] internal static extern int overland_world_load_from_memory(
      World world, byte[] bytes, UIntPtr size, ref LoadOptions options, IntPtr report);
  [DllImport(Name)] internal static extern int overland_world_add_focus(World world, CellRect area, out FocusId focus);
  [DllImport(Name)] internal static extern int overland_world_move_focus(World world, FocusId focus, CellRect area);
  [DllImport(Name)] internal static extern int overland_world_remove_focus(World world, FocusId focus);
  [DllImport(Name)] internal static extern int overland_world_wait_idle(World world);
  [DllImport(Name)] internal static extern int overland_world_evict(World world);
  [DllImport(Name)] internal static extern int overland_world_get_stats(World world, out WorldStats stats);
}

}
