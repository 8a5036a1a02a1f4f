// The shapes of what the package and its samples use of Unity, so that they can be compiled without it.
using System;

namespace AOT
{
    public sealed class MonoPInvokeCallbackAttribute : Attribute { public MonoPInvokeCallbackAttribute(Type type) { } }
}

namespace UnityEngine
{
    public enum EventType { KeyDown, KeyUp }
    public enum KeyCode { UpArrow, DownArrow, LeftArrow, RightArrow }
    public enum PrimitiveType { Cube }
    public struct Color { public static Color red, blue, gray; }

    public struct Vector3
    {
        public Vector3(float x, float y, float z) { }
        public static float Distance(Vector3 a, Vector3 b) => 0;
        public static Vector3 operator +(Vector3 a, Vector3 b) => a;
        public static Vector3 operator -(Vector3 a, Vector3 b) => a;
    }

    public struct Quaternion
    {
        public static Quaternion Euler(float x, float y, float z) => new Quaternion();
        public static Quaternion LookRotation(Vector3 forward) => new Quaternion();
        public static Quaternion operator *(Quaternion a, Quaternion b) => a;
        public static Vector3 operator *(Quaternion a, Vector3 b) => b;
    }

    public class Object { public static void Destroy(Object target) { } }
    public class Component : Object { public GameObject gameObject; public Transform transform; }
    public class MonoBehaviour : Component { }
    public class Camera : Component { public static Camera main; }
    public class Material { public Color color; }
    public class Renderer : Component { public Material material; }

    public class Transform : Component
    {
        public Vector3 position, localScale;
        public Quaternion rotation;
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) { }
    }

    public class GameObject : Object
    {
        public Transform transform;
        public static GameObject CreatePrimitive(PrimitiveType type) => null;
        public T GetComponent<T>() => default(T);
    }

    public class Event { public static Event current; public EventType type; public KeyCode keyCode; }
    public class GUIStyle { public bool richText; }
    public class GUISkin { public GUIStyle label; }
    public static class GUI { public static GUISkin skin; }
    public static class GUILayout { public static void Label(string text) { } }
    public static class Application { public static bool runInBackground; }
    public static class Debug { public static void LogWarning(object message) { } }
    public static class Mathf { public const float Rad2Deg = 57.29578f; }
}
