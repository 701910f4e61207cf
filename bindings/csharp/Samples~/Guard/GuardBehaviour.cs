using Greenroom;
using Greenroom.Unity;
using UnityEngine;

/// <summary>Put it on the guard. Watch.cs and guard.bytes are made from guard.role.</summary>
public sealed class GuardBehaviour : GreenroomBehaviour
{
    public Transform visitor = null;
    public float speed = 2, range = 5;

    Act walk;
    Vector3? destination;

    sealed class Body : Watch.Game
    {
        readonly GuardBehaviour guard;

        public Body(CompiledProgram program, CastOptions options, GuardBehaviour guard) : base(program, options)
        {
            this.guard = guard;
            SpawnGuard("guard", SpawnVisitor("visitor"), guard.transform.position.ToGreenroom());
        }

        protected override void Move(Act act, Vector to)
        {
            guard.walk = act;
            guard.destination = to.ToUnity();
        }

        protected override void Say(Act act, string line)
        {
            Debug.Log(line);
            act.Done();
        }

        protected override bool? CanSee(Entity who, Entity other) =>
            Vector3.Distance(guard.transform.position, guard.visitor.position) < guard.range;

        protected override void Cancel(Entity who, uint ticket)
        {
            if (ticket == guard.walk.Ticket) guard.destination = null;
        }
    }

    protected override Binding Bind(CompiledProgram compiled, CastOptions options) => new Body(compiled, options, this);

    public void Update()
    {
        if (!destination.HasValue) return;
        transform.position = Vector3.MoveTowards(transform.position, destination.Value, speed * Time.deltaTime);
        if (Vector3.Distance(transform.position, destination.Value) > 0.01f) return;
        destination = null;
        walk.Done();
    }
}
