// The values of greenroom.h, laid out as C has them, so that nothing is marshalled.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Greenroom
{
    /// <summary>A character or a thing. The default is nobody. Safe to keep after it is despawned.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Entity : IEquatable<Entity>
    {
        public ulong Bits;

        public bool IsNobody => Bits == 0;
        /// <summary>A small number that no two living entities share, to index a game's arrays by.</summary>
        public int Index => (int)(Bits & 0xffffff);

        public bool Equals(Entity other) => Bits == other.Bits;
        public override bool Equals(object other) => other is Entity && Equals((Entity)other);
        public override int GetHashCode() => Bits.GetHashCode();
        public static bool operator ==(Entity one, Entity other) => one.Bits == other.Bits;
        public static bool operator !=(Entity one, Entity other) => one.Bits != other.Bits;
    }

    /// <summary>A name from the scripts. Look it up once: it stays good through a reload.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Name : IEquatable<Name>
    {
        public uint Bits;

        public bool Equals(Name other) => Bits == other.Bits;
        public override bool Equals(object other) => other is Name && Equals((Name)other);
        public override int GetHashCode() => (int)Bits;
        public static bool operator ==(Name one, Name other) => one.Bits == other.Bits;
        public static bool operator !=(Name one, Name other) => one.Bits != other.Bits;
    }

    /// <summary>For the engine's senses and the standard library: metres, with Z upwards.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vector
    {
        public double X, Y, Z;

        public Vector(double x, double y, double z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>Text that belongs to the engine. Cast.TextOf makes a string of it without garbage.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Utf8
    {
        internal byte* Bytes;

        internal int Length
        {
            get
            {
                int length = 0;
                while (Bytes != null && Bytes[length] != 0) ++length;
                return length;
            }
        }

        public override string ToString() => Bytes == null ? "" : Encoding.UTF8.GetString(Bytes, Length);

        internal bool IsSameAs(Utf8 other)
        {
            int at = 0;
            while (Bytes[at] != 0 && Bytes[at] == other.Bytes[at]) ++at;
            return Bytes[at] == other.Bytes[at];
        }
    }

    public enum ValueKind { Unknown, Boolean, Number, Time, Text, Entity, Vector, List }

    /// <summary>It does not own a text or a list, which lasts only until the cast's next step or output.
    /// Read as the wrong kind, or unknown, it gives that kind's default.</summary>
    [StructLayout(LayoutKind.Explicit, Size = 32)]
    public struct Value
    {
        const long TicksPerMicrosecond = 10;

        [FieldOffset(0)] ValueKind kind;
        [FieldOffset(8)] byte boolean;
        [FieldOffset(8)] double number;
        [FieldOffset(8)] long time;
        [FieldOffset(8)] Utf8 text;
        [FieldOffset(8)] Entity entity;
        [FieldOffset(8)] Vector vector;
        [FieldOffset(8)] ValueList list;

        public static Value Unknown => default(Value);

        public ValueKind Kind => kind;
        public bool IsKnown => kind != ValueKind.Unknown;
        public bool Boolean => kind == ValueKind.Boolean && boolean != 0;
        public double Number => kind == ValueKind.Number ? number : 0;
        public TimeSpan Time => TimeIn(kind == ValueKind.Time ? time : 0);
        /// <summary>A member of an enumeration is text too.</summary>
        public Utf8 Text => kind == ValueKind.Text ? text : default(Utf8);
        public Entity Entity => kind == ValueKind.Entity ? entity : default(Entity);
        public Vector Vector => kind == ValueKind.Vector ? vector : default(Vector);
        public ValueList List => kind == ValueKind.List ? list : default(ValueList);

        public static implicit operator Value(bool value) => new Value { kind = ValueKind.Boolean, boolean = value ? (byte)1 : (byte)0 };
        public static implicit operator Value(double value) => new Value { kind = ValueKind.Number, number = value };
        public static implicit operator Value(TimeSpan value) => new Value { kind = ValueKind.Time, time = MicrosecondsIn(value) };
        public static implicit operator Value(Utf8 value) => new Value { kind = ValueKind.Text, text = value };
        public static implicit operator Value(Entity value) => value.IsNobody ? Unknown : new Value { kind = ValueKind.Entity, entity = value };
        public static implicit operator Value(Vector value) => new Value { kind = ValueKind.Vector, vector = value };
        public static implicit operator Value(ValueList value) => new Value { kind = ValueKind.List, list = value };

        public bool IsSameAs(Value other)
        {
            if (kind != other.kind) return false;
            switch (kind)
            {
                case ValueKind.Unknown: return true;
                case ValueKind.Boolean: return Boolean == other.Boolean;
                case ValueKind.Text: return text.IsSameAs(other.text);
                case ValueKind.Vector: return vector.X == other.vector.X && vector.Y == other.vector.Y && vector.Z == other.vector.Z;
                case ValueKind.List:
                    for (int i = 0; i < list.Count && list.Count == other.list.Count; ++i)
                    {
                        if (!list[i].IsSameAs(other.list[i])) return false;
                    }
                    return list.Count == other.list.Count;
                default: return time == other.time;
            }
        }

        internal static TimeSpan TimeIn(long microseconds) => new TimeSpan(microseconds * TicksPerMicrosecond);
        internal static long MicrosecondsIn(TimeSpan time) => time.Ticks / TicksPerMicrosecond;
    }

    /// <summary>Values in native memory, as from Cast.List.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ValueList
    {
        // Not a Value*, since a runtime may refuse two structs that are each in the other.
        internal void* Items;
        IntPtr count;

        internal ValueList(void* items, int count)
        {
            Items = items;
            this.count = (IntPtr)count;
        }

        public int Count => (int)count;

        public Value this[int index]
        {
            get { return *At(index); }
            set { *At(index) = value; }
        }

        Value* At(int index)
        {
            if ((uint)index >= (uint)Count) throw new ArgumentOutOfRangeException(nameof(index));
            return (Value*)Items + index;
        }
    }

    /// <summary>A name with its arguments, such as distance(wolf).</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Term
    {
        public Name Name;
        uint count;
        void* arguments;

        public Term(Name name, ValueList arguments = default(ValueList))
        {
            Name = name;
            count = (uint)arguments.Count;
            this.arguments = arguments.Items;
        }

        public ValueList Arguments => new ValueList(arguments, (int)count);
    }

    /// <summary>A position in a script. Line 0 is none. Its path lasts as long as its program.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Place
    {
        public Utf8 Path;
        public uint Line;
        public uint Column;

        public override string ToString() => Line == 0 ? "" : Path + ":" + Line + ":" + Column;
    }
}
