using System;

namespace Greenroom
{
    /// <summary>One performance of an action. Keep it, and end it when the body has finished. A report on one
    /// that is over, or on the default, is ignored.</summary>
    public struct Act
    {
        readonly Cast cast;

        public Act(Binding binding, Output start)
        {
            cast = binding.Cast;
            Who = start.Who;
            Ticket = start.Ticket;
            Place = start.Place;
        }

        public Entity Who { get; }
        public uint Ticket { get; }
        /// <summary>For Cast.Translate and Cast.LineId. It lasts until a reload.</summary>
        public Place Place { get; }

        public void Done() => Report(Progress.Done, Value.Unknown);
        public void Fail(string reason = null) => cast?.Report(Who, Ticket, Progress.Failed, cast.Text(reason));
        /// <summary>Asks the character to announce what it will do next.</summary>
        public void NearlyDone() => Report(Progress.NearlyDone, Value.Unknown);

        internal void Report(Progress progress, Value value) => cast?.Report(Who, Ticket, progress, value);
    }

    /// <summary>One that ends with a result.</summary>
    public struct Act<T>
    {
        readonly Act act;
        readonly Binding binding;
        readonly Func<Binding, T, Value> pack;

        public Act(Binding binding, Output start, Func<Binding, T, Value> pack)
        {
            act = new Act(binding, start);
            this.binding = binding;
            this.pack = pack;
        }

        public Entity Who => act.Who;
        public uint Ticket => act.Ticket;
        public Place Place => act.Place;

        public void Done(T result) => act.Report(Progress.Done, pack == null ? Value.Unknown : pack(binding, result));
        public void Fail(string reason = null) => act.Fail(reason);
        public void NearlyDone() => act.NearlyDone();
    }
}
