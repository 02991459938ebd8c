// Just enough of Unity's names for the components to compile.
// It shows that they fit Trailback.cs, and no more.
namespace UnityEngine
{
    public struct Vector3 { public float x, y, z; }
    public class Transform { public Vector3 position, eulerAngles; }
    public class MonoBehaviour { public string name; public bool enabled; public Transform transform; }
    public class TooltipAttribute : System.Attribute { public TooltipAttribute(string text) { } }
    public class DefaultExecutionOrder : System.Attribute { public DefaultExecutionOrder(int order) { } }
    public static class Application { public static string version, persistentDataPath; }
    public static class Time { public static double timeAsDouble; }
    public static class Debug { public static void LogWarning(object message) { } }
}

namespace UnityEngine.AI
{
    public struct NavMeshTriangulation { public Vector3[] vertices; public int[] indices; }

    public static class NavMesh
    {
        public static NavMeshTriangulation standIn;
        public static NavMeshTriangulation CalculateTriangulation() => standIn;
    }
}
