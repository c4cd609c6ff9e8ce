// What every class shares: a handle of the C API, and its errors as exceptions.
using System;
using System.Runtime.InteropServices;

namespace Overland {

/// <summary>The kind of a failure.</summary>
public enum ErrorCode {
  InvalidArgument = 1, Io, BadData, NewerFormat, WrongWorld, OverLimit, OverBudget, OutOfMemory, Cancelled,
  CallbackFailed, BadHandle, Busy, BufferTooSmall
}

/// <summary>A call failed. That no path exists is an answer, not a failure.</summary>
public sealed class OverlandException : Exception {
  internal OverlandException(ErrorCode code, string message) : base(message) { Code = code; }

  /// <summary>The kind of the failure.</summary>
  public ErrorCode Code { get; }
}

/// <summary>
/// Owns an object of the native library. Dispose of them in any order, or leave them to the garbage collector: each
/// keeps alive whatever it needs.
/// </summary>
public abstract class NativeObject : SafeHandle {
  internal NativeObject() : base(IntPtr.Zero, true) {}

  /// <inheritdoc/>
  public override bool IsInvalid => handle == IntPtr.Zero;

  /// <inheritdoc/>
  protected override bool ReleaseHandle() => Native.overland_close(handle) == 0;
}

/// <summary>Facts about the native library. Any thread.</summary>
public static class Library {
  /// <summary>The release, such as "1.0.0".</summary>
  public static string Version => Marshal.PtrToStringUTF8(Native.overland_version());

  /// <summary>Rises whenever a release gives other paths for the same query. Lockstep peers must agree on it.</summary>
  public static int AlgorithmVersion => Native.overland_algorithm_version();
}

static partial class Native {
  const string Name = "overland_c";
  const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

  internal static void Check(int status) {
    if (status != 0) throw new OverlandException((ErrorCode)status, Marshal.PtrToStringUTF8(overland_last_error()));
  }

  // Whether a call that lists into `items` must be made again, now that the array has room.
  internal static bool Grew<T>(int status, ref T[] items, UIntPtr count) {
    if (status != (int)ErrorCode.BufferTooSmall) Check(status);
    if (items != null && items.Length >= (int)count) return false;
    items = new T[Math.Max((int)count, items == null ? 0 : 2 * items.Length)];
    return true;
  }

  internal static UIntPtr Length(Array items) => (UIntPtr)(items == null ? 0 : items.Length);
  internal static UIntPtr SizeOf<T>() => (UIntPtr)Marshal.SizeOf<T>();

  [DllImport(Name)] internal static extern IntPtr overland_version();
  [DllImport(Name)] internal static extern int overland_algorithm_version();
  [DllImport(Name)] internal static extern IntPtr overland_last_error();
  [DllImport(Name)] internal static extern int overland_close(IntPtr handle);
}

}
