using System;
using System.Collections.Generic;

namespace Greenroom
{
    public sealed unsafe class Translation : IDisposable
    {
        const int JoinedLine = 2;

        internal readonly TranslationHandle Handle;

        /// <summary>From a gettext PO file.</summary>
        public Translation(byte[] po)
        {
            Native.Error error;
            fixed (byte* data = po) Native.Check(Native.gr_load_translation(Native.BytesAt(data, po), out Handle, &error), &error);
            Language = Native.TextAt(Native.gr_translation_language(Handle));
        }

        public string Language { get; }

        /// <summary>A sentence for each line whose translation is missing, outdated or unusable.</summary>
        public List<string> Gaps(CompiledProgram program)
        {
            string[] states = { "translated", "missing", "outdated", "unusable" };
            var gaps = new List<string>();
            Native.Line* line;
            for (int i = 0; (line = Native.gr_line_at(program.Pointer, (IntPtr)i)) != null; ++i)
            {
                Native.Error note;
                int state = Native.gr_check_translation(Handle, line, &note);
                if (state != 0 && line->Kind != JoinedLine)
                    gaps.Add($"{line->Place}: {states[state]} @{line->Id} {Native.TextAt(note.Message)}".TrimEnd());
            }
            GC.KeepAlive(program);
            return gaps;
        }

        public void Dispose() => Handle.Dispose();
    }

    public sealed unsafe partial class Cast
    {
        /// <summary>A line in that language, or as it is if there is none. The place is that of its act or output.</summary>
        public string Translate(Translation translation, string text, Place place = default(Place))
        {
            byte* said = scratch.Text(text);
            int size = (int)Native.gr_translate(Program, translation.Handle, said, place, null, IntPtr.Zero) + 1;
            byte* buffer = scratch.Take(size);
            Native.gr_translate(Program, translation.Handle, said, place, buffer, (IntPtr)size);
            return TextOf(new Utf8 { Bytes = buffer });
        }

        /// <summary>The id of the line that came out as that text, by which to find its recording. May be empty.</summary>
        public string LineId(string text, Place place = default(Place))
        {
            Native.Line* line = Native.gr_find_line(Program, scratch.Text(text), place);
            return line == null ? "" : TextOf(line->Id);
        }
    }
}
