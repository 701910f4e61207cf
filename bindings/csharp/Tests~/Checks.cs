using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using Greenroom;

static class Checks
{
    public static void Run()
    {
        foreach (Action check in new Action[] {
            StructsAreBlittable, NothingIsStatic, AStepMakesNoGarbage, ASaveCarriesOnMidAction, MistakesAreExceptions,
            WhatTheGameThrowsLosesNothing, HandlesAreSafe, LinesAreTranslated, TheEngineSenses })
        {
            check();
            Console.WriteLine(check.Method.Name + " passed");
        }
    }

    static void Expect(object actual, object expected)
    {
        if (!Equals(actual, expected)) throw new Exception($"expected {expected}, and found {actual}");
    }

    static void ExpectThrown<T>(Action action, string words) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            if (error.Message.Contains(words)) return;
            throw;
        }
        throw new Exception("nothing was thrown, where this was expected: " + words);
    }

    static CompiledProgram Compile(string script) => CompiledProgram.Compile(new Dictionary<string, string> { { "main.role", script } });

    static KitchenGame NewKitchen(List<string> printed) =>
        new KitchenGame(Compile(File.ReadAllText("kitchen.role"))) { Print = printed.Add };

    static void StructsAreBlittable()
    {
        // Only an array of what is blittable can be pinned.
        foreach (Array array in new Array[] { new Output[1], new Value[1], new Term[1], new Appearance[1] })
            GCHandle.Alloc(array, GCHandleType.Pinned).Free();
        Expect(Marshal.SizeOf(typeof(Value)), 32);
        Expect(Marshal.SizeOf(typeof(Output)), 128);
    }

    static void NothingIsStatic()
    {
        const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
        // The compiler keeps lambdas and the data of arrays under names that start with a bracket.
        var fields = typeof(Cast).Assembly.GetTypes().SelectMany(type => type.GetFields(Static))
            .Where(field => !field.IsLiteral && field.Name[0] != '<' && field.DeclaringType.Name[0] != '<');
        Expect(string.Join(" ", fields.Select(field => field.Name)), "");
    }

    sealed class Busy : Kitchen.Game
    {
        public int Lines, Cancels, Frame;

        public Busy(CompiledProgram program) : base(program) { }

        protected override void Stir(Act<double> act, Entity pot, Kitchen.Heat heat, TimeSpan howLong, Vector towards, string[] spices) => act.Done(1);
        protected override void Switch(Act act, bool isNew, string note) { }
        protected override void Cancel(Entity who, uint ticket) => ++Cancels;
        protected override bool? Boiling(Entity self, Entity pot) => Frame % 5 == 0;
        protected override Kitchen.Heat[] Menu(Entity self) => null;

        protected override void Say(Act act, string line)
        {
            Lines += line == "Done." ? 1 : 0;
            act.Done();
        }
    }

    static void AStepMakesNoGarbage()
    {
        string script = File.ReadAllText("kitchen.role");
        // The arrays of an action that takes a list are the one exception.
        var game = new Busy(Compile(script.Replace(script.Split('\n').Single(line => line.Contains("let taste")), "        let taste = 1")));
        Entity[] cooks = Enumerable.Range(0, 100).Select(i => game.SpawnCook("cook", game.SpawnPot("pot"))).ToArray();
        long before = 0;
        for (; game.Frame < 1100; ++game.Frame)
        {
            if (game.Frame == 100) before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < cooks.Length && game.Frame % 10 == 0; ++i) game.NotifyOrdered(cooks[i], "soup", TimeSpan.Zero);
            game.Step(TimeSpan.FromMilliseconds(100));
        }
        Expect(GC.GetAllocatedBytesForCurrentThread() - before, 0L);
        Expect(game.Lines, 11000);
        Expect(game.Cancels, 11000);
    }

    static void ASaveCarriesOnMidAction()
    {
        var printed = new List<string>();
        KitchenGame first = NewKitchen(new List<string>()), second = NewKitchen(printed);
        first.Order();
        first.Play(0, 5);
        Expect(second.Load(first.Cast.Save(new byte[] { 7 })).Single(), (byte)7);
        second.Play(5, 10);
        Expect(string.Join("|", printed), "switch true none|cancel|say Done.");
        Expect(second.Cast.GetFact(second.Cook, second.Cast.Term(second.Cast.NameOf("price"), second.Cast.Text("soup"))).Number, 4.0);
    }

    static void MistakesAreExceptions()
    {
        KitchenGame game = NewKitchen(new List<string>());
        ExpectThrown<GreenroomException>(() => Compile("role A:\n    goal wobble()\n"), "main.role:2:10");
        ExpectThrown<GreenroomException>(() => CompiledProgram.Load(new byte[0]), "program");
        ExpectThrown<GreenroomException>(() => game.Load(new byte[] { 1, 2, 3 }), "save");
        ExpectThrown<GreenroomException>(() => game.Cast.NameOf("nothing"), "nothing called 'nothing'");
        ExpectThrown<GreenroomException>(() => game.Reload(Compile("kind Pot\n")), "the game was built for");
        ExpectThrown<GreenroomException>(() => game.Cast.Notify(game.Cook, game.Cast.Term(game.Cast.NameOf("ordered"), 1.0)), "ordered");
    }

    static void WhatTheGameThrowsLosesNothing()
    {
        var printed = new List<string>();
        KitchenGame game = NewKitchen(printed);
        game.Print = line =>
        {
            printed.Add(line);
            if (printed.Count == 1) throw new InvalidOperationException("burnt");
        };
        game.Order();
        game.NotifyOrdered(game.SpawnCook("other", game.SpawnPot("pan")), "stew", TimeSpan.Zero);
        ExpectThrown<InvalidOperationException>(() => game.Play(0, 1), "burnt");
        Expect(printed.Last().StartsWith("stir pan"), true);

        var cast = new Cast(Compile("sensor s\nrole A:\n    whenever s: succeed\n"), reader: (who, sensor) => { throw new IOException("blind"); });
        cast.Spawn(cast.Term(cast.NameOf("A")), "a");
        ExpectThrown<IOException>(() => cast.Step(TimeSpan.Zero), "blind");
    }

    static void HandlesAreSafe()
    {
        CompiledProgram program = Compile("role A:\n    to f(): say \"x\"\n");
        var cast = new Cast(program);
        program.Dispose();
        for (int i = 0; i < 50; ++i) NewKitchen(new List<string>());
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Expect(cast.Why(cast.Spawn(cast.Term(cast.NameOf("A")), "a"), "f").Contains("f"), true);
        cast.Dispose();
        cast.Dispose();
        ExpectThrown<ObjectDisposedException>(() => cast.Step(TimeSpan.Zero), "");
        ExpectThrown<ObjectDisposedException>(() => new Cast(program), "");
    }

    static void LinesAreTranslated()
    {
        CompiledProgram program = Compile(File.ReadAllText("kitchen.role"));
        var french = new Translation(Encoding.UTF8.GetBytes("msgctxt \"done\"\nmsgid \"Done.\"\nmsgstr \"Prêt.\"\n"));
        Expect(new Cast(program).Translate(french, "Done."), "Prêt.");
        Expect(new Cast(program).LineId("Done."), "done");
        Expect(french.Gaps(program).Single().EndsWith("missing @served"), true);
    }

    static void TheEngineSenses()
    {
        var cast = new Cast(Compile("use std.senses\nrole A(it: Thing) plays Thing:\n    shown var sees = false\n    whenever seen(it): sees = true\n"));
        Entity thing = cast.Spawn(cast.Term(cast.NameOf("Thing")), "thing"), who = cast.Spawn(cast.Term(cast.NameOf("A"), thing), "a");
        var size = new Vector(1, 1, 2);
        cast.SetAppearances(new[] { new Appearance { Entity = who, Size = size }, new Appearance { Entity = thing, Position = new Vector(5, 0), Size = size } }, 2);
        foreach (Substance wall in new[] { Substance.Opaque, Substance.None })
        {
            cast.SetScenery(new[] { new Box { From = new Vector(2, -9), To = new Vector(3, 9, 9), Substance = wall } });
            cast.Step(TimeSpan.FromSeconds(1));
            Expect(cast.GetVariable(who, cast.Term(cast.NameOf("sees"))).Boolean, wall == Substance.None);
        }
    }
}
