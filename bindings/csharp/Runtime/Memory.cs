// What keeps a step free of garbage.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Greenroom
{
    /// <summary>Native memory that is handed out in pieces and taken back all at once.</summary>
    sealed unsafe class Arena : IDisposable
    {
        sealed class Block : Handle
        {
            public readonly int Size;

            public Block(int size)
            {
                SetHandle(Marshal.AllocHGlobal(size));
                Size = size;
            }

            protected override void Destroy() => Marshal.FreeHGlobal(handle);
        }

        const int SmallestBlock = 128;

        readonly List<Block> blocks = new List<Block>();
        int block, used;
        bool isDisposed;

        public void Reset() => block = used = 0;

        public void Dispose()
        {
            isDisposed = true;
            foreach (Block each in blocks) each.Dispose();
        }

        public byte* Take(int size)
        {
            if (isDisposed) throw new ObjectDisposedException(nameof(Cast));
            size = checked(size + 7) & ~7;
            for (; block == blocks.Count || used + size > blocks[block].Size; used = 0)
            {
                if (block < blocks.Count) ++block;
                if (block == blocks.Count) blocks.Add(new Block(Math.Max(size, SmallestBlock << Math.Min(block, 12))));
            }
            used += size;
            return (byte*)blocks[block].DangerousGetHandle() + used - size;
        }

        public byte* Text(string text)
        {
            if (text.IndexOf('\0') >= 0) throw new GreenroomException(Status.BadArgument, "text cannot have a NUL in it");
            int length = Encoding.UTF8.GetByteCount(text);
            byte* bytes = Take(length + 1);
            fixed (char* letters = text) Encoding.UTF8.GetBytes(letters, text.Length, bytes, length);
            bytes[length] = 0;
            return bytes;
        }

        public ValueList List(int count)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count));
            var list = new ValueList(Take(checked(count * sizeof(Value))), count);
            for (int i = 0; i < count; ++i) list[i] = Value.Unknown;
            return list;
        }

        public Value Copy(Value value)
        {
            if (value.Kind == ValueKind.Text)
            {
                int size = value.Text.Length + 1;
                byte* bytes = Take(size);
                Buffer.MemoryCopy(value.Text.Bytes, bytes, size, size);
                return new Utf8 { Bytes = bytes };
            }
            if (value.Kind != ValueKind.List) return value;
            ValueList items = List(value.List.Count);
            for (int i = 0; i < items.Count; ++i) items[i] = Copy(value.List[i]);
            return items;
        }
    }

    /// <summary>Gives the same string for the same bytes, so only new text is garbage.</summary>
    sealed unsafe class Strings
    {
        // Past this it starts afresh, or text with numbers in it would pile up.
        const int Most = 4096;

        readonly Dictionary<ulong, string> known = new Dictionary<ulong, string>();
        char[] letters = new char[256];

        public string Of(Utf8 text)
        {
            int length = text.Length;
            if (length == 0) return "";
            ulong hash = 14695981039346656037;
            for (int i = 0; i < length; ++i) hash = unchecked((hash ^ text.Bytes[i]) * 1099511628211);
            if (letters.Length < length) letters = new char[2 * length];
            int count;
            fixed (char* first = letters) count = Encoding.UTF8.GetChars(text.Bytes, length, first, letters.Length);

            string found;
            if (known.TryGetValue(hash, out found) && IsSpelt(found, count)) return found;
            if (known.Count == Most) known.Clear();
            return known[hash] = new string(letters, 0, count);
        }

        bool IsSpelt(string text, int count)
        {
            int same = 0;
            while (same < count && same < text.Length && text[same] == letters[same]) ++same;
            return same == count && same == text.Length;
        }
    }
}
