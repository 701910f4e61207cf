using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Greenroom
{
    /// <summary>Gives a sensor's value when a character first needs it. It must not change the cast.</summary>
    public delegate Value SensorReader(Entity who, Term sensor);

    public struct CastOptions
    {
        public ulong Seed;
        /// <summary>The grid for sampled conditions. Zero for 100 ms.</summary>
        public TimeSpan Beat;
        /// <summary>Whether to give the outputs of a trace, and keep the history that Why tells.</summary>
        public bool Trace;
    }

    /// <summary>Characters and things, for one thread at a time. Any call may throw a GreenroomException.</summary>
    public sealed unsafe partial class Cast : IDisposable
    {
        readonly CastHandle handle;
        readonly Arena scratch = new Arena();
        readonly Strings strings = new Strings();
        readonly SensorReader reader;
        readonly Native.ReadSensor callback = ReadSensor;
        // Weak, so that a cast that is forgotten can still be collected.
        readonly WeakHandle self;
        Exception thrown;

        sealed class WeakHandle : Greenroom.Handle
        {
            public WeakHandle(object target) { SetHandle(GCHandle.ToIntPtr(GCHandle.Alloc(target, GCHandleType.Weak))); }
            protected override void Destroy() => GCHandle.FromIntPtr(handle).Free();
        }

        public Cast(CompiledProgram program, CastOptions options = default(CastOptions), SensorReader reader = null)
        {
            this.reader = reader;
            self = new WeakHandle(this);
            var settings = new Native.CastSettings
            {
                Size = (IntPtr)sizeof(Native.CastSettings),
                Seed = options.Seed,
                Beat = Value.MicrosecondsIn(options.Beat),
                Trace = options.Trace ? (byte)1 : (byte)0,
                ReadSensor = reader == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(callback),
                User = self.DangerousGetHandle()
            };
            Native.Error error;
            Native.Check(Native.gr_create_cast(program.Handle, &settings, out handle, &error), &error);
        }

        public void Dispose()
        {
            handle.Dispose();
            scratch.Dispose();
            self.Dispose();
        }

        /// <summary>The gr_cast, for any call of the C API that this class lacks.</summary>
        public SafeHandle Handle => handle;
        public TimeSpan Now => Value.TimeIn(Native.gr_now(handle));
        /// <summary>Of all its state. Equal runs give the same on every platform.</summary>
        public ulong Hash => Native.gr_hash(handle);
        internal IntPtr Program => Native.gr_program_of(handle);

        // ---- Names and values. What these make lasts until the next step.

        public Name NameOf(string text)
        {
            var name = new Name { Bits = Native.gr_find_name(Program, scratch.Text(text)) };
            if (name.Bits == 0) throw new GreenroomException(Status.UnknownName, $"the scripts have nothing called '{text}'");
            return name;
        }

        public string TextOf(Name name) => TextOf(new Utf8 { Bytes = Native.gr_name_text(Program, name.Bits) });
        public string TextOf(Value value) => TextOf(value.Text);
        public string TextOf(Utf8 text) => strings.Of(text);
        /// <summary>Null is unknown.</summary>
        public Value Text(string text) => text == null ? Value.Unknown : new Utf8 { Bytes = scratch.Text(text) };
        /// <summary>Each is unknown until it is set.</summary>
        public ValueList List(int count) => scratch.List(count);

        public Term Term(Name name, Value? first = null, Value? second = null, Value? third = null)
        {
            ValueList given = List(third.HasValue ? 3 : second.HasValue ? 2 : first.HasValue ? 1 : 0);
            for (int i = 0; i < given.Count; ++i) given[i] = (i == 0 ? first : i == 1 ? second : third).GetValueOrDefault();
            return new Term(name, given);
        }

        // ---- Entities

        /// <summary>A character if the term names a role, and otherwise a thing. An argument that is
        /// unknown, or left off the end, has its default.</summary>
        public Entity Spawn(Term kind, string name)
        {
            Native.Declaration* declared = Native.gr_find_declaration(Program, kind.Name.Bits);
            ValueList values = kind.Arguments;
            if (values.Count > (declared == null ? 0 : declared->ParameterCount))
                throw new GreenroomException(Status.BadArgument, $"'{TextOf(kind.Name)}' does not take {values.Count} arguments");
            var given = (Native.Argument*)scratch.Take(values.Count * sizeof(Native.Argument));
            int count = 0;
            for (int i = 0; i < values.Count; ++i)
            {
                if (!values[i].IsKnown && declared->Parameters[i].IsOptional != 0) continue;
                given[count].Parameter.Bits = Native.gr_find_name(Program, declared->Parameters[i].Name.Bytes);
                given[count++].Value = values[i];
            }
            Entity entity;
            Check(Native.gr_spawn(handle, kind.Name.Bits, Text(name).Text.Bytes, given, (IntPtr)count, &entity));
            return entity;
        }

        /// <summary>The next step cancels its actions.</summary>
        public void Despawn(Entity entity) => Check(Native.gr_despawn(handle, entity));
        public bool IsAlive(Entity entity) => Native.gr_entity_kind(handle, entity) != 0;
        public string TextOf(Entity entity) => TextOf(new Utf8 { Bytes = Native.gr_entity_name(handle, entity) });
        /// <summary>The first of that name, or nobody.</summary>
        public Entity Find(string name) => Native.gr_find_entity(handle, scratch.Text(name));
        /// <summary>Goes through the living: pass nobody for the first. Gives nobody after the last.</summary>
        public Entity Next(Entity previous) => Native.gr_next_entity(handle, previous);

        // ---- Inputs, which take effect in the next step

        public void Notify(Entity who, Term happening) => Check(Native.gr_notify(handle, who, happening, 0));
        public void Believe(Entity who, Term fact, Value value) => Check(Native.gr_believe(handle, who, fact, &value, 0));
        public void Forget(Entity who, Term fact) => Check(Native.gr_forget(handle, who, fact, 0));
        public void SetSensor(Entity who, Term sensor, Value value) => Check(Native.gr_set_sensor(handle, who, sensor, &value, 0));
        public void SetVariable(Entity who, Term variable, Value value) => Check(Native.gr_set_variable(handle, who, variable, &value, 0));
        public void DropGoal(Entity who, Term goal) => Check(Native.gr_drop_goal(handle, who, goal, 0));

        public void AddGoal(Entity who, Term goal, double priority = 0, double importance = 0) =>
            Check(Native.gr_add_goal(handle, who, goal, priority, importance, 0));

        /// <summary>The value is a result, or the reason for a failure. It is ignored if the action is over.</summary>
        public void Report(Entity who, uint ticket, Progress progress, Value value = default(Value))
        {
            Status status = Native.gr_report(handle, who, ticket, progress, value.IsKnown ? &value : null, 0);
            if (status != Status.StaleId) Check(status);
        }

        // ---- Stepping

        /// <summary>If the sensor reader throws, the step goes on with unknown, and then this throws that.</summary>
        public void Step(TimeSpan elapsed, ulong budget = 0)
        {
            scratch.Reset();
            Check(Native.gr_step(handle, Value.MicrosecondsIn(elapsed), budget));
            Exception first = thrown;
            thrown = null;
            if (first != null) ExceptionDispatchInfo.Capture(first).Throw();
        }

        public bool NextOutput(out Output output)
        {
            Output* next = Native.gr_next_output(handle);
            output = next == null ? default(Output) : *next;
            return next != null;
        }

        // ---- Saving, editing and looking inside

        /// <summary>The game's own state may go with it, and Load gives that back.</summary>
        public byte[] Save(byte[] world = null) => Native.Collect(sink =>
        {
            byte[] own = world ?? new byte[0];
            fixed (byte* data = own) Check(Native.gr_save(handle, Native.BytesAt(data, own), sink));
        });

        public byte[] Load(byte[] save)
        {
            fixed (byte* data = save)
            {
                Check(Native.gr_load(handle, Native.BytesAt(data, save)));
                Native.SaveInfo info;
                Native.gr_inspect_save(Native.BytesAt(data, save), &info, null);
                return Native.Copy(info.World);
            }
        }

        /// <summary>The next step sends again the actions and sensors that everyone has under way.</summary>
        public void Resend()
        {
            for (Entity who = Next(default(Entity)); !who.IsNobody; who = Next(who)) Native.gr_resend(handle, who);
        }

        /// <summary>Swaps in edited scripts at the next step.</summary>
        public void Reload(CompiledProgram program) => Check(Native.gr_reload(handle, program.Handle));

        public Value GetVariable(Entity who, Term variable)
        {
            Value value;
            Check(Native.gr_get_variable(handle, who, variable, &value));
            return scratch.Copy(value);
        }

        public Value GetFact(Entity who, Term fact)
        {
            Value value;
            Check(Native.gr_get_fact(handle, who, fact, &value));
            return scratch.Copy(value);
        }

        /// <summary>Why it is, or is not, pursuing a goal or doing an action; or else why it does what it does.</summary>
        public string Why(Entity who, string about = null)
        {
            Check(Native.gr_why(handle, who, about == null ? 0 : NameOf(about).Bits));
            var text = new StringBuilder();
            Native.Reason* reason;
            for (int i = 0; (reason = Native.gr_reason_at(handle, (IntPtr)i)) != null; ++i)
            {
                text.Append(' ', 2 * (int)reason->Depth).Append(reason->Text.ToString());
                text.Append(reason->Place.Line == 0 ? "\n" : $" ({reason->Place})\n");
            }
            return text.ToString();
        }

        void Check(Status status)
        {
            if (status != Status.Ok) throw new GreenroomException(status, Native.TextAt(Native.gr_last_error(handle)));
        }

        // An exception must not unwind through the engine.
        [MonoPInvokeCallback(typeof(Native.ReadSensor))]
        static byte ReadSensor(IntPtr user, Entity who, Term sensor, Value* value)
        {
            var cast = (Cast)GCHandle.FromIntPtr(user).Target;
            try
            {
                *value = cast.reader(who, sensor);
            }
            catch (Exception error)
            {
                *value = Value.Unknown;
                cast.thrown = cast.thrown ?? error;
            }
            return 1;
        }
    }
}
