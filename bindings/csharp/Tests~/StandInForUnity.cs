// As much of Unity as the component and the sample use, and a loop that plays the sample. It shows
// that they compile and work together, and nothing about Unity itself.
using System;
using System.IO;
using System.Reflection;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static float Distance(Vector3 a, Vector3 b) => (float)Math.Sqrt(Math.Pow(a.x - b.x, 2) + Math.Pow(a.y - b.y, 2) + Math.Pow(a.z - b.z, 2));

        public static Vector3 MoveTowards(Vector3 a, Vector3 b, float most)
        {
            float part = most / Distance(a, b);
            return part >= 1 ? b : new Vector3(a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part, a.z + (b.z - a.z) * part);
        }
    }

    public class Transform { public Vector3 position; }
    public class MonoBehaviour { public Transform transform = new Transform(); }
    public class TextAsset { public byte[] bytes; }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public static class Time { public static float deltaTime => 0.02f; }
    public static class Debug { public static void Log(string text) => Console.WriteLine(text); }

    static class Player
    {
        static void Main(string[] arguments)
        {
            var guard = new GuardBehaviour
            {
                program = new TextAsset { bytes = File.ReadAllBytes(arguments[0]) },
                visitor = new Transform { position = new Vector3(8, 0, 0) }
            };
            Action<string> send = message =>
                guard.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic).Invoke(guard, null);
            send("Awake");
            float farthest = 0;
            for (int frame = 0; frame < 200; ++frame)
            {
                send("Update");
                send("LateUpdate");
                farthest = Math.Max(farthest, guard.transform.position.x);
            }
            send("OnDestroy");
            Console.WriteLine($"walked {Math.Round(farthest)} and {(guard.transform.position.x < 1 ? "came back" : "stayed")}");
        }
    }
}
