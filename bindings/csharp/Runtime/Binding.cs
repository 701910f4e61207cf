using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;

namespace Greenroom
{
    /// <summary>What the C# from 'greenroom bind' is built on. It owns a cast, hands its actions to a
    /// subclass, and keeps its sensors up to date.</summary>
    public abstract class Binding : IDisposable
    {
        /// <summary>One that is on. It is used again once it is off.</summary>
        sealed class Sensor
        {
            public readonly Arena KeyMemory = new Arena(), ReadingMemory = new Arena();
            public Entity Who;
            public Term Term;
            public Value? Reading;
            /// <summary>Another of the same character's.</summary>
            public Sensor Next;
        }

        readonly string[] signatures;
        readonly string[][] members;
        readonly Dictionary<uint, int> indexes = new Dictionary<uint, int>();
        readonly Name[] names;
        readonly Dictionary<ulong, Sensor> sensorsOn = new Dictionary<ulong, Sensor>();
        readonly Stack<Sensor> spareSensors = new Stack<Sensor>();
        Output starting;
        Exception thrown;

        protected Binding(CompiledProgram program, CastOptions options, string[] signatures)
        {
            this.signatures = signatures;
            names = Signatures.Match(program, signatures);
            members = Array.ConvertAll(signatures, Signatures.MembersIn);
            for (int i = 0; i < names.Length; ++i) indexes[names[i].Bits] = i;
            Cast = new Cast(program, options, Read);
        }

        /// <summary>For all other calls.</summary>
        public Cast Cast { get; }

        public void Dispose() => Cast.Dispose();

        /// <summary>Reads the sensors that are on, lets time pass, and starts and cancels actions. If the
        /// game throws meanwhile, the step is still finished, and then this throws the first of those.</summary>
        public void Step(TimeSpan elapsed, ulong budget = 0)
        {
            foreach (KeyValuePair<ulong, Sensor> entry in sensorsOn)
            {
                for (Sensor sensor = entry.Value; sensor != null; sensor = sensor.Next) Refresh(sensor);
            }
            Cast.Step(elapsed, budget);
            for (Output output; Cast.NextOutput(out output);) Take(output);
            Exception first = thrown;
            thrown = null;
            if (first != null) ExceptionDispatchInfo.Capture(first).Throw();
        }

        /// <summary>Drop every Act first. The next step starts again those that were under way in the save.</summary>
        public byte[] Load(byte[] save)
        {
            byte[] world = Cast.Load(save);
            sensorsOn.Clear();
            Cast.Resend();
            return world;
        }

        /// <summary>As Cast.Reload, but throws if the scripts no longer match.</summary>
        public void Reload(CompiledProgram program)
        {
            Signatures.Match(program, signatures);
            Cast.Reload(program);
        }

        /// <summary>The body must stop that action. It needs no report.</summary>
        protected abstract void Cancel(Entity who, uint ticket);

        /// <summary>Sees every output, Line and Error among them, before anything is done about it.</summary>
        protected virtual void OnOutput(Output output) { }

        // ---- For the code that is written. An index is a position among the signatures.

        protected abstract void DispatchAction(int index, Output output);
        protected abstract Value DispatchSensor(int index, Entity who, ValueList given);

        /// <summary>Fails the action that is being dispatched, and tells OnOutput as of a script's mistake.</summary>
        protected void Decline()
        {
            string why = $"the game does not perform '{Cast.TextOf(starting.Term.Name)}'";
            Output complaint = starting;
            complaint.Kind = OutputKind.Error;
            complaint.Text = Cast.Text(why).Text;
            OnOutput(complaint);
            new Act(this, starting).Fail(why);
        }

        protected Entity Spawn(int index, string name, ValueList values) => Cast.Spawn(new Term(names[index], values), name);
        protected void SendEvent(Entity who, int index, ValueList values) => Cast.Notify(who, new Term(names[index], values));

        protected void SendFact(Entity who, int index, ValueList key, Value value)
        {
            if (value.IsKnown) Cast.Believe(who, new Term(names[index], key), value);
            else Cast.Forget(who, new Term(names[index], key));
        }

        public Value PackMember(int index, int member) => Cast.Text(members[index][member]);
        public int UnpackMember(int index, Value value) => Math.Max(Array.IndexOf(members[index], Cast.TextOf(value)), 0);

        public Value PackList<T>(T[] items, Func<Binding, T, Value> pack)
        {
            if (items == null) return Value.Unknown;
            ValueList list = Cast.List(items.Length);
            for (int i = 0; i < items.Length; ++i) list[i] = pack(this, items[i]);
            return list;
        }

        public T[] UnpackList<T>(Value value, Func<Binding, Value, T> unpack)
        {
            var items = new T[value.List.Count];
            for (int i = 0; i < items.Length; ++i) items[i] = unpack(this, value.List[i]);
            return items;
        }

        Value Read(Entity who, Term sensor)
        {
            try
            {
                return DispatchSensor(indexes[sensor.Name.Bits], who, sensor.Arguments);
            }
            catch (Exception error)
            {
                thrown = thrown ?? error;
                return Value.Unknown;
            }
        }

        // Only a change is sent, so that a character with nothing new to think about stays asleep.
        void Refresh(Sensor sensor)
        {
            if (!Cast.IsAlive(sensor.Who)) return;
            ValueList key = sensor.Term.Arguments;
            bool isGone = false;
            for (int i = 0; i < key.Count; ++i) isGone |= key[i].Kind == ValueKind.Entity && !Cast.IsAlive(key[i].Entity);
            Value value = isGone ? Value.Unknown : Read(sensor.Who, sensor.Term);
            if (sensor.Reading.HasValue && value.IsSameAs(sensor.Reading.Value)) return;
            sensor.ReadingMemory.Reset();
            sensor.Reading = sensor.ReadingMemory.Copy(value);
            Cast.SetSensor(sensor.Who, sensor.Term, value);
        }

        void Take(Output output)
        {
            if (output.Kind == OutputKind.SensorOn || output.Kind == OutputKind.SensorOff) SwitchOff(output.Who, output.Term);
            if (output.Kind == OutputKind.SensorOn) SwitchOn(output.Who, output.Term);
            try
            {
                OnOutput(output);
                if (output.Kind == OutputKind.ActionStart) DispatchAction(indexes[output.Term.Name.Bits], starting = output);
                if (output.Kind == OutputKind.ActionCancel) Cancel(output.Who, output.Ticket);
            }
            catch (Exception error)
            {
                thrown = thrown ?? error;
                if (output.Kind == OutputKind.ActionStart) new Act(this, output).Fail("the game threw an exception");
            }
        }

        void SwitchOn(Entity who, Term term)
        {
            Sensor sensor = spareSensors.Count > 0 ? spareSensors.Pop() : new Sensor();
            sensor.KeyMemory.Reset();
            sensor.Who = who;
            sensor.Term = new Term(term.Name, sensor.KeyMemory.Copy(term.Arguments).List);
            sensor.Reading = null;
            sensorsOn.TryGetValue(who.Bits, out sensor.Next);
            sensorsOn[who.Bits] = sensor;
        }

        void SwitchOff(Entity who, Term term)
        {
            Sensor sensor, before = null;
            sensorsOn.TryGetValue(who.Bits, out sensor);
            for (; sensor != null; before = sensor, sensor = sensor.Next)
            {
                if (sensor.Term.Name != term.Name || !((Value)sensor.Term.Arguments).IsSameAs(term.Arguments)) continue;
                if (before != null) before.Next = sensor.Next;
                else if (sensor.Next != null) sensorsOn[who.Bits] = sensor.Next;
                else sensorsOn.Remove(who.Bits);
                spareSensors.Push(sensor);
                return;
            }
        }
    }
}
