// Plays tests/package/kitchen.
using System;
using System.IO;
using Greenroom;

class KitchenGame : Kitchen.Game
{
    public bool IsBoiling;
    public Action<string> Print = Console.WriteLine;
    public readonly Entity Cook;

    public KitchenGame(CompiledProgram program) : base(program)
    {
        Cook = SpawnCook("cook", SpawnPot("pot"));
        BelievePrice(Cook, "soup", 4);
    }

    public void Order() => NotifyOrdered(Cook, "soup", TimeSpan.FromSeconds(1.5));

    public void Play(int from, int to)
    {
        for (int frame = from; frame < to; ++frame)
        {
            IsBoiling = frame >= 6;
            Step(TimeSpan.FromMilliseconds(100));
        }
    }

    protected override void Stir(Act<double> act, Entity pot, Kitchen.Heat heat, TimeSpan howLong, Vector towards, string[] spices)
    {
        Print($"stir {Cast.TextOf(pot)} {heat.ToString().ToLowerInvariant()} {howLong.TotalSeconds} {towards.X},{towards.Y},{towards.Z} {string.Join(",", spices)}");
        act.Done(0.5);
    }

    protected override void Say(Act act, string line)
    {
        Print("say " + line);
        act.Done();
    }

    protected override void Switch(Act act, bool isNew, string note) => Print($"switch {(isNew ? "true" : "false")} {note ?? "none"}");
    protected override void Cancel(Entity who, uint ticket) => Print("cancel");
    protected override bool? Boiling(Entity self, Entity pot) => IsBoiling;
    protected override Kitchen.Heat[] Menu(Entity self) => new[] { Kitchen.Heat.Low, Kitchen.Heat.Default };

    static void Main(string[] arguments)
    {
        if (arguments.Length > 0)
        {
            Checks.Run();
            return;
        }
        using (var game = new KitchenGame(CompiledProgram.Load(File.ReadAllBytes("kitchen.program"))))
        {
            game.Order();
            game.Play(0, 10);
            Console.WriteLine(game.Cast.Hash.ToString("x"));
        }
    }
}
