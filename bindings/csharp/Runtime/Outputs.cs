using System;
using System.Runtime.InteropServices;

namespace Greenroom
{
    /// <summary>As gr_output_kind describes them. Those after Error come only from a cast that traces.</summary>
    public enum OutputKind
    {
        ActionStart, ActionCancel, ActionAnnounce, ActionWithdraw, SensorOn, SensorOff, Line, Shown, Error,
        ActionBegun, ActionDone, ActionFailed, ActionWaiting,
        GoalStarted, GoalPlanned, GoalSucceeded, GoalFailed, GoalDropped, GoalSuspended, GoalResumed,
        EventRaised, FactBelieved, FactForgotten, FactContradicted, EventLost, StateEntered
    }

    public enum Progress { Started, NearlyDone, Done, Failed }

    /// <summary>What it points to lasts until the next output is read.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Output
    {
        public OutputKind Kind;
        internal long Microseconds;
        public Entity Who;
        public Term Term;
        public uint Ticket;
        public uint After;
        public Value Value;
        public Utf8 Text;
        public Place Place;
        public uint Depth;
        public double Priority;
        public double Importance;

        public TimeSpan Time => Value.TimeIn(Microseconds);
    }

    public enum Status
    {
        Ok, BadArgument, UnknownName, StaleId, WrongState, OverLimit, ScriptError, BadData, NewerFormat,
        WriteFailed, Diverged, Pending, Unreachable
    }

    /// <summary>A call that throws one has changed nothing.</summary>
    public sealed class GreenroomException : Exception
    {
        public GreenroomException(Status status, string message) : base(message)
        {
            Status = status;
        }

        public Status Status { get; }
    }
}
