// Distance and flow fields: one search that serves every cell.
using System;
using System.Runtime.InteropServices;
using static Overland.Native;

namespace Overland {

/// <summary>What a field covers.</summary>
[StructLayout(LayoutKind.Sequential)]
public sealed class FieldOptions {
  uint structSize;
  public Walker Walker;
  /// <summary>Measures the way from the sources, not to them. Only one-way links make that differ.</summary>
  public bool Outward;
  /// <summary>Cells that cost more than this are not reached.</summary>
  public double Range;
  /// <summary>Bytes that the field may hold.</summary>
  public ulong MemoryLimit;

  public FieldOptions() { Check(overland_field_options_init(this, SizeOf<FieldOptions>())); }
}

/// <summary>A field at one cell.</summary>
public struct Flow {
  /// <summary>False if the cell is blocked, cut off or out of range.</summary>
  public bool Reached;
  /// <summary>One step or link nearer to the source. At the source, the cell itself.</summary>
  public Cell Next;
  public double Cost;
  /// <summary>The link that leads to Next, if it is not a step.</summary>
  public LinkId Link;
  public ulong Tag;
}

/// <summary>
/// The cost and direction from every cell to the nearest source. It is built only as far as it is read, and follows
/// commits. One thread at a time, counting the update of a crowd that follows it.
/// </summary>
public sealed class Field : NativeObject {
  /// <summary>Copies the sources, each with the field's value there.</summary>
  public Field(World world, CellCost[] sources, FieldOptions options = null) {
    Check(overland_field_create(world, sources, Length(sources), options, out handle));
  }

  /// <summary>Replaces the sources, and starts afresh.</summary>
  public void SetSources(CellCost[] sources) => Check(overland_field_set_sources(this, sources, Length(sources)));

  /// <summary>Reads one cell, building as far as that needs.</summary>
  public Flow At(Cell cell) {
    Check(overland_field_at(this, cell, out var flow));
    return flow;
  }

  /// <summary>Fills the caller's array with the costs of a rectangle, row by row; infinity where not reached.</summary>
  public void ReadCosts(CellRect rect, float[] costs) =>
      Check(overland_field_read_costs(this, rect, costs, Length(costs)));

  /// <summary>Builds ahead within a budget, and returns whether the field is complete.</summary>
  public bool Build(Budget budget = default(Budget)) {
    Check(overland_field_build(this, budget, out var complete));
    return complete;
  }
}

static partial class Native {
  [DllImport(Name)] internal static extern int overland_field_options_init([Out] FieldOptions options, UIntPtr size);
  [DllImport(Name)] internal static extern int overland_field_create(
      World world, CellCost[] sources, UIntPtr count, FieldOptions options, out IntPtr field);
  [DllImport(Name)] internal static extern int overland_field_set_sources(
      Field field, CellCost[] sources, UIntPtr count);
  [DllImport(Name)] internal static extern int overland_field_at(Field field, Cell cell, out Flow flow);
  [DllImport(Name)] internal static extern int overland_field_read_costs(
      Field field, CellRect rect, [Out] float[] costs, UIntPtr capacity);
  [DllImport(Name)] internal static extern int overland_field_build(Field field, Budget budget, out bool complete);
}

}
