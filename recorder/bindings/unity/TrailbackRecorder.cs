// One of these in a scene records every TrailbackEntity in it. Needs ../csharp/Trailback.cs.
using Trailback;
using UnityEngine;
using UnityEngine.AI;

// After every other script, so that the frame's positions are final.
[DefaultExecutionOrder(32000)]
public sealed class TrailbackRecorder : MonoBehaviour
{
    public string title, map;
    [Tooltip("The game lies in the x-y plane.")]
    public bool is2D;
    [Tooltip("Put the navigation mesh in the replay as its floor plan, so that it needs no map.")]
    public bool recordNavMesh;
    [Tooltip("Above 0, write no file: hold only about this many seconds, for Current.Save.")]
    public float keepSeconds;

    bool hasTicked;

    /// <summary>For cuts, events, states and scores. Null while nothing is being recorded.</summary>
    public static Recorder Current { get; private set; }

    /// <summary>A recording, or a Save, that is given this makes a new, dated file in it.</summary>
    public static string Folder => Application.persistentDataPath + "/replays/";

    public void Finish(string result)
    {
        if (Current == null) return;
        string message = Current.ErrorMessage;
        Code code = Current.Close(result);
        if (code != Code.Ok) Debug.LogWarning($"Trailback: {code} {message}");
        Current = null;
    }

    /// <summary>Call this after loading or building more of the navigation mesh.</summary>
    public static void AddNavMesh()
    {
        if (Current == null) return;
        NavMeshTriangulation mesh = NavMesh.CalculateTriangulation();
        var xyz = new float[3 * mesh.vertices.Length];
        for (int i = 0; i < mesh.vertices.Length; i++)
        {
            xyz[3 * i] = mesh.vertices[i].x;
            xyz[3 * i + 1] = mesh.vertices[i].y;
            xyz[3 * i + 2] = mesh.vertices[i].z;
        }
        Current.Mesh(xyz, mesh.indices);
    }

    void OnEnable()
    {
        Finish(null);
        var options = new Options { Title = title, Map = map, Axes = is2D ? "unity2d" : "unity", Unit = "m" };
        options.Tags["build"] = Application.version;
        options.KeepSeconds = keepSeconds;
        Current = new Recorder(keepSeconds > 0 ? null : Folder, options);
        hasTicked = false;
    }

    void OnDisable() => Finish(null);

    void LateUpdate()
    {
        if (Current == null) return;
        // Not before now, so that every surface of the scene has added its part.
        if (recordNavMesh && !hasTicked) AddNavMesh();
        hasTicked = true;
        foreach (var entity in TrailbackEntity.All) entity.Report(Current, is2D);
        Current.Tick(Time.timeAsDouble);
    }
}
