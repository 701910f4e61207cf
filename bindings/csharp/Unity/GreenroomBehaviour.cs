using System;
using UnityEngine;

namespace Greenroom.Unity
{
    /// <summary>Loads a program, makes your binding from it, and steps that every frame.</summary>
    public abstract class GreenroomBehaviour : MonoBehaviour
    {
        [Tooltip("From 'greenroom compile', with a name that ends in .bytes")]
        public TextAsset program = null;
        public int seed = 0;
        [Tooltip("Keep the history that Why tells")]
        public bool trace = false;
        [Tooltip("The most work in one frame. Zero for no limit")]
        public int budget = 0;

        Binding binding;

        protected abstract Binding Bind(CompiledProgram compiled, CastOptions options);

        protected virtual void Awake()
        {
            if (program == null) throw new InvalidOperationException("give this component a compiled program");
            using (CompiledProgram compiled = CompiledProgram.Load(program.bytes))
                binding = Bind(compiled, new CastOptions { Seed = (uint)seed, Trace = trace });
        }

        // After the bodies have moved. TimeSpan.FromSeconds would round to a millisecond.
        protected virtual void LateUpdate() =>
            binding?.Step(new TimeSpan((long)(Time.deltaTime * (double)TimeSpan.TicksPerSecond)), (ulong)Math.Max(budget, 0));

        protected virtual void OnDestroy()
        {
            binding?.Dispose();
            binding = null;
        }
    }

    /// <summary>Unity has y upwards and is left-handed, so swapping y and z is all that it takes.</summary>
    public static class Axes
    {
        public static Vector ToGreenroom(this Vector3 vector) => new Vector(vector.x, vector.z, vector.y);
        public static Vector3 ToUnity(this Vector vector) => new Vector3((float)vector.X, (float)vector.Z, (float)vector.Y);
        /// <summary>A rotation about Unity's y as a heading, or the other way round.</summary>
        public static double SwapHeading(double degrees) => 90 - degrees;
    }
}
