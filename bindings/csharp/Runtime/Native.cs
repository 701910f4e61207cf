// The C API. IntPtr stands for size_t, and byte for bool.
using System;
using System.Runtime.InteropServices;

// The engine fills these in, which the compiler cannot see.
#pragma warning disable 649

namespace Greenroom
{
    abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected abstract void Destroy();

        protected override bool ReleaseHandle()
        {
            Destroy();
            return true;
        }
    }

    sealed class ProgramHandle : Handle
    {
        public ProgramHandle() { }
        protected override void Destroy() => Native.gr_destroy_program(handle);
    }

    sealed class CastHandle : Handle
    {
        public CastHandle() { }
        protected override void Destroy() => Native.gr_destroy_cast(handle);
    }

    sealed class TranslationHandle : Handle
    {
        public TranslationHandle() { }
        protected override void Destroy() => Native.gr_destroy_translation(handle);
    }

    /// <summary>IL2CPP knows it by its name alone, and makes the method callable from C.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) { }
    }

    static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "greenroom";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        public struct Bytes { public void* Data; public IntPtr Size; }
        public struct Sink { public IntPtr Write, User; }
        public struct Source { public byte* Module, Path, Data; public IntPtr Size; }
        public struct CompileOptions { public IntPtr Size; public Source* Sources; public IntPtr Count, FindModule, User; }
        public struct Diagnostic { public byte IsError; public Utf8 Code; public Place Place; public Utf8 Message, Help, Rendered; }
        public struct Parameter { public Utf8 Name; public ValueKind Type; public Utf8 TypeName; public byte IsOptional; }
        public struct Argument { public Name Parameter; public Value Value; }
        public struct SaveInfo { public long Time; public byte IsOneMind; public Bytes World; public fixed ulong Reserved[4]; }
        public struct Reason { public int Kind; public uint Depth; public long Time; public Term Term; public Place Place; public Utf8 Text; }
        public struct Line { public int Kind; public Utf8 Id, Text; public Place Place; }
        public struct Obstacle { public int Shape; public Substance Flags; public uint Colour, CornerCount; public Vector* Corners; public double Height; public fixed ulong Reserved[2]; }

        public struct Error
        {
            public fixed byte Message[256];
        }

        public struct Declaration
        {
            public int Kind;
            public Name Name;
            public Place Place;
            public Parameter* Parameters;
            public uint ParameterCount;
            public Parameter Result;
            public byte IsCommitted, IsInnate;
        }

        public struct CastSettings
        {
            public IntPtr Size;
            public ulong Seed;
            public long Beat;
            public byte Trace, ReadSensorIsThreadSafe;
            public IntPtr ReadSensor, User, Allocate, Release, AllocatorUser, RunJobs, JobsUser;
            public uint Threads;
        }

        public struct Scenery
        {
            public IntPtr Size;
            public Vector Origin;
            public double Cell;
            public uint Columns, Rows;
            public double* Heights;
            public Obstacle* Obstacles;
            public IntPtr ObstacleCount;
        }

        [UnmanagedFunctionPointer(C)] public delegate byte Write(IntPtr user, Bytes bytes);
        [UnmanagedFunctionPointer(C)] public delegate byte ReadSensor(IntPtr user, Entity who, Term sensor, Value* value);

        [DllImport(Library, CallingConvention = C)] public static extern Status gr_compile(CompileOptions* options, out ProgramHandle program, out IntPtr diagnostics);
        [DllImport(Library, CallingConvention = C)] public static extern Diagnostic* gr_diagnostic_at(IntPtr diagnostics, IntPtr index);
        [DllImport(Library, CallingConvention = C)] public static extern void gr_destroy_diagnostics(IntPtr diagnostics);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_save_program(ProgramHandle program, Sink sink);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_load_program(Bytes bytes, out ProgramHandle program, Error* error);
        [DllImport(Library, CallingConvention = C)] public static extern void gr_destroy_program(IntPtr program);
        [DllImport(Library, CallingConvention = C)] public static extern uint gr_find_name(IntPtr program, byte* text);
        [DllImport(Library, CallingConvention = C)] public static extern byte* gr_name_text(IntPtr program, uint name);
        [DllImport(Library, CallingConvention = C)] public static extern Declaration* gr_declaration_at(IntPtr program, IntPtr index);
        [DllImport(Library, CallingConvention = C)] public static extern Declaration* gr_find_declaration(IntPtr program, uint name);

        [DllImport(Library, CallingConvention = C)] public static extern Status gr_create_cast(ProgramHandle program, CastSettings* options, out CastHandle cast, Error* error);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_destroy_cast(IntPtr cast);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr gr_program_of(CastHandle cast);
        [DllImport(Library, CallingConvention = C)] public static extern byte* gr_last_error(CastHandle cast);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_spawn(CastHandle cast, uint kind, byte* name, Argument* arguments, IntPtr count, Entity* entity);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_despawn(CastHandle cast, Entity entity);
        [DllImport(Library, CallingConvention = C)] public static extern byte* gr_entity_name(CastHandle cast, Entity entity);
        [DllImport(Library, CallingConvention = C)] public static extern uint gr_entity_kind(CastHandle cast, Entity entity);
        [DllImport(Library, CallingConvention = C)] public static extern Entity gr_next_entity(CastHandle cast, Entity previous);
        [DllImport(Library, CallingConvention = C)] public static extern Entity gr_find_entity(CastHandle cast, byte* name);

        [DllImport(Library, CallingConvention = C)] public static extern Status gr_notify(CastHandle cast, Entity who, Term term, long at);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_believe(CastHandle cast, Entity who, Term term, Value* value, long at);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_forget(CastHandle cast, Entity who, Term term, long at);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_set_sensor(CastHandle cast, Entity who, Term term, Value* value, long at);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_set_variable(CastHandle cast, Entity who, Term term, Value* value, long at);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_add_goal(CastHandle cast, Entity who, Term term, double priority, double importance, long at);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_drop_goal(CastHandle cast, Entity who, Term term, long at);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_report(CastHandle cast, Entity who, uint ticket, Progress progress, Value* value, long at);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_set_scenery(CastHandle cast, Scenery* scenery);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_set_appearances(CastHandle cast, Appearance* appearances, IntPtr count);

        [DllImport(Library, CallingConvention = C)] public static extern Status gr_step(CastHandle cast, long elapsed, ulong budget);
        [DllImport(Library, CallingConvention = C)] public static extern long gr_now(CastHandle cast);
        [DllImport(Library, CallingConvention = C)] public static extern Output* gr_next_output(CastHandle cast);

        [DllImport(Library, CallingConvention = C)] public static extern Status gr_save(CastHandle cast, Bytes world, Sink sink);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_load(CastHandle cast, Bytes save);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_inspect_save(Bytes save, SaveInfo* info, Error* error);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_resend(CastHandle cast, Entity who);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_reload(CastHandle cast, ProgramHandle program);

        [DllImport(Library, CallingConvention = C)] public static extern Status gr_get_variable(CastHandle cast, Entity who, Term term, Value* value);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_get_fact(CastHandle cast, Entity who, Term term, Value* value);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_why(CastHandle cast, Entity who, uint about);
        [DllImport(Library, CallingConvention = C)] public static extern Reason* gr_reason_at(CastHandle cast, IntPtr index);
        [DllImport(Library, CallingConvention = C)] public static extern ulong gr_hash(CastHandle cast);

        [DllImport(Library, CallingConvention = C)] public static extern Line* gr_line_at(IntPtr program, IntPtr index);
        [DllImport(Library, CallingConvention = C)] public static extern Line* gr_find_line(IntPtr program, byte* text, Place place);
        [DllImport(Library, CallingConvention = C)] public static extern Status gr_load_translation(Bytes po, out TranslationHandle translation, Error* error);
        [DllImport(Library, CallingConvention = C)] public static extern void gr_destroy_translation(IntPtr translation);
        [DllImport(Library, CallingConvention = C)] public static extern byte* gr_translation_language(TranslationHandle translation);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr gr_translate(IntPtr program, TranslationHandle translation, byte* text, Place place, byte* buffer, IntPtr size);
        [DllImport(Library, CallingConvention = C)] public static extern int gr_check_translation(TranslationHandle translation, Line* line, Error* note);

        public static string TextAt(byte* text) => new Utf8 { Bytes = text }.ToString();

        public static void Check(Status status, Error* error)
        {
            if (status != Status.Ok) throw new GreenroomException(status, TextAt(error->Message));
        }

        public static Bytes BytesAt(byte* data, byte[] whole) => new Bytes { Data = data, Size = (IntPtr)whole.Length };

        public static byte[] Copy(Bytes bytes)
        {
            var copy = new byte[(long)bytes.Size];
            if (copy.Length > 0) Marshal.Copy((IntPtr)bytes.Data, copy, 0, copy.Length);
            return copy;
        }

        /// <summary>Gives what a call writes to a sink.</summary>
        public static byte[] Collect(Action<Sink> call)
        {
            var written = new byte[1][];
            Write write = Keep;
            GCHandle box = GCHandle.Alloc(written);
            try
            {
                call(new Sink { Write = Marshal.GetFunctionPointerForDelegate(write), User = GCHandle.ToIntPtr(box) });
                GC.KeepAlive(write);
                return written[0];
            }
            finally
            {
                box.Free();
            }
        }

        [MonoPInvokeCallback(typeof(Write))]
        static byte Keep(IntPtr user, Bytes bytes)
        {
            ((byte[][])GCHandle.FromIntPtr(user).Target)[0] = Copy(bytes);
            return 1;
        }
    }
}
