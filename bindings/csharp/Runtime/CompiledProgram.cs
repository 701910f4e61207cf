using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Greenroom
{
    /// <summary>Compiled scripts. It may be disposed of while casts are using it.</summary>
    public sealed unsafe class CompiledProgram : IDisposable
    {
        internal readonly ProgramHandle Handle;

        CompiledProgram(ProgramHandle handle, string warnings)
        {
            Handle = handle;
            Warnings = warnings;
        }

        /// <summary>Ready to print. May be empty.</summary>
        public string Warnings { get; }

        /// <summary>The caller must keep this alive while it uses that.</summary>
        internal IntPtr Pointer
        {
            get
            {
                if (Handle.IsClosed) throw new ObjectDisposedException(nameof(CompiledProgram));
                return Handle.DangerousGetHandle();
            }
        }

        /// <summary>From scripts by their paths, such as "town/smith.role". An exception's message has every error.</summary>
        public static CompiledProgram Compile(IDictionary<string, string> scripts)
        {
            using (var arena = new Arena())
            {
                var sources = (Native.Source*)arena.Take(scripts.Count * sizeof(Native.Source));
                int count = 0;
                // In the order that the greenroom command has them, on which a run may depend.
                foreach (string path in scripts.Keys.OrderBy(each => each, StringComparer.Ordinal))
                {
                    string module = path.EndsWith(".role", StringComparison.OrdinalIgnoreCase) ? path.Remove(path.Length - 5) : path;
                    sources[count++] = new Native.Source
                    {
                        Module = arena.Text(module.Replace('/', '.').Replace('\\', '.')), Path = arena.Text(path),
                        Data = arena.Text(scripts[path]), Size = (IntPtr)Encoding.UTF8.GetByteCount(scripts[path])
                    };
                }
                var options = new Native.CompileOptions { Size = (IntPtr)sizeof(Native.CompileOptions), Sources = sources, Count = (IntPtr)count };
                ProgramHandle handle;
                IntPtr diagnostics;
                Status status = Native.gr_compile(&options, out handle, out diagnostics);
                string report = TakeReport(diagnostics);
                if (status != Status.Ok) throw new GreenroomException(status, report);
                return new CompiledProgram(handle, report);
            }
        }

        /// <summary>From 'greenroom compile', or from Save.</summary>
        public static CompiledProgram Load(byte[] bytes)
        {
            ProgramHandle handle;
            Native.Error error;
            fixed (byte* data = bytes) Native.Check(Native.gr_load_program(Native.BytesAt(data, bytes), out handle, &error), &error);
            return new CompiledProgram(handle, "");
        }

        public byte[] Save() => Native.Collect(sink => Native.gr_save_program(Handle, sink));

        public void Dispose() => Handle.Dispose();

        static string TakeReport(IntPtr diagnostics)
        {
            var report = new StringBuilder();
            Native.Diagnostic* each;
            for (int i = 0; (each = Native.gr_diagnostic_at(diagnostics, (IntPtr)i)) != null; ++i)
                report.Append(each->Rendered.ToString().TrimEnd()).Append('\n');
            Native.gr_destroy_diagnostics(diagnostics);
            return report.ToString();
        }
    }
}
