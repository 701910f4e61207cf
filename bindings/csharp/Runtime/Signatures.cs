using System;
using System.Collections.Generic;

namespace Greenroom
{
    /// <summary>Checks a program against what 'greenroom bind' wrote, in greenroom/binding.hpp's spelling.</summary>
    static unsafe class Signatures
    {
        const int Action = 2, Sensor = 3, Enumeration = 6;

        /// <summary>Gives the name of each, or throws.</summary>
        public static Name[] Match(CompiledProgram program, string[] expected)
        {
            var declared = new Dictionary<string, Name>();
            var needed = new List<string>();
            Native.Declaration* each;
            for (int i = 0; (each = Native.gr_declaration_at(program.Pointer, (IntPtr)i)) != null; ++i)
            {
                string signature = Of(program, each);
                declared[signature] = each->Name;
                if ((each->Kind == Action || each->Kind == Sensor) && each->IsInnate == 0) needed.Add(signature);
            }
            GC.KeepAlive(program);

            var names = new Name[expected.Length];
            for (int i = 0; i < names.Length; ++i)
            {
                if (declared.TryGetValue(expected[i], out names[i])) continue;
                string start = expected[i].Remove(expected[i].IndexOf('(') + 1);
                string actual = new List<string>(declared.Keys).Find(other => other.StartsWith(start, StringComparison.Ordinal));
                throw Mismatch($"the game was built for '{expected[i]}', and the scripts have {actual ?? "no such thing"}");
            }
            string missing = needed.Find(signature => Array.IndexOf(expected, signature) < 0);
            if (missing != null) throw Mismatch($"the game was built without '{missing}'");
            return names;
        }

        /// <summary>Null unless it is an enumeration's.</summary>
        public static string[] MembersIn(string signature) =>
            signature.StartsWith("enum ", StringComparison.Ordinal)
                ? signature.Substring(signature.IndexOf('(')).Split(new[] { '(', ',', ' ', ')' }, StringSplitOptions.RemoveEmptyEntries)
                : null;

        static Exception Mismatch(string message) => new GreenroomException(Status.BadArgument, message);

        static string Of(CompiledProgram program, Native.Declaration* declaration)
        {
            string[] words = { "kind", "role", "action", "sensor", "event", "fact", "enum", "sense", "percept" };
            var parameters = new string[declaration->ParameterCount];
            for (int i = 0; i < parameters.Length; ++i)
            {
                Native.Parameter each = declaration->Parameters[i];
                parameters[i] = declaration->Kind == Enumeration ? each.Name.ToString() : $"{each.Name}: {each.TypeName}";
            }
            string name = Native.TextAt(Native.gr_name_text(program.Pointer, declaration->Name.Bits));
            string result = declaration->Result.Type == ValueKind.Unknown ? "" : " -> " + declaration->Result.TypeName;
            return $"{words[declaration->Kind]} {name}({string.Join(", ", parameters)}){result}";
        }
    }
}
