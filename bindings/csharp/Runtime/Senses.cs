// The world, for scripts that use std.senses. Lengths are in metres with Z upwards, and angles in
// degrees, anticlockwise from the X axis.
using System;
using System.Runtime.InteropServices;

namespace Greenroom
{
    [Flags]
    public enum Substance : uint { None = 0, Solid = 1, Opaque = 2, Round = 4 }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Appearance
    {
        public Entity Entity;
        /// <summary>The centre of its underside.</summary>
        public Vector Position;
        public Vector Size;
        public double Heading;
        /// <summary>One is heard at a sense's own range.</summary>
        public double Loudness;
        public Substance Substance;
        public uint Colour;
        internal fixed ulong Reserved[4];
    }

    /// <summary>An obstacle between two opposite corners.</summary>
    public struct Box
    {
        public Vector From, To;
        public Substance Substance;
    }

    /// <summary>Square cells on which routes are planned. The default is a world with no edges.</summary>
    public struct RouteGrid
    {
        public Vector Origin;
        public double Cell;
        public uint Columns, Rows;
    }

    public sealed unsafe partial class Cast
    {
        /// <summary>Puts the first <paramref name="count"/> in the world, or moves them.</summary>
        public void SetAppearances(Appearance[] appearances, int count)
        {
            if ((uint)count > (uint)appearances.Length) throw new ArgumentOutOfRangeException(nameof(count));
            fixed (Appearance* first = appearances) Check(Native.gr_set_appearances(handle, first, (IntPtr)count));
        }

        public void SetScenery(Box[] boxes, RouteGrid grid = default(RouteGrid))
        {
            var obstacles = (Native.Obstacle*)scratch.Take(boxes.Length * sizeof(Native.Obstacle));
            for (int i = 0; i < boxes.Length; ++i)
            {
                var corners = (Vector*)scratch.Take(2 * sizeof(Vector));
                corners[0] = boxes[i].From;
                corners[1] = boxes[i].To;
                obstacles[i] = new Native.Obstacle { Flags = boxes[i].Substance, CornerCount = 2, Corners = corners };
            }
            var scenery = new Native.Scenery
            {
                Size = (IntPtr)sizeof(Native.Scenery), Origin = grid.Origin, Cell = grid.Columns == 0 ? 1 : grid.Cell,
                Columns = grid.Columns, Rows = grid.Rows, Obstacles = obstacles, ObstacleCount = (IntPtr)boxes.Length
            };
            Check(Native.gr_set_scenery(handle, &scenery));
        }
    }
}
