// One of these in a scene records every TrailbackEntity in it. Needs ../csharp/Trailback.cs.
using Trailback;
using UnityEngine;

// After every other script, so that the frame's positions are final.
[DefaultExecutionOrder(32000)]
public sealed class TrailbackRecorder : MonoBehaviour
{
    public string title, map;
    [Tooltip("The game lies in the x-y plane.")]
    public bool is2D;

    /// <summary>For cuts, events, states and scores. Null while nothing is being recorded.</summary>
    public static Recorder Current { get; private set; }

    public void Finish(string result)
    {
        if (Current == null) return;
        string message = Current.ErrorMessage;
        Code code = Current.Close(result);
        if (code != Code.Ok) Debug.LogWarning($"Trailback: {code} {message}");
        Current = null;
    }

    void OnEnable()
    {
        Finish(null);
        var options = new Options { Title = title, Map = map, Axes = is2D ? "unity2d" : "unity", Unit = "m" };
        options.Tags["build"] = Application.version;
        Current = new Recorder(Application.persistentDataPath + "/replays/", options);
    }

    void OnDisable() => Finish(null);

    void LateUpdate()
    {
        if (Current == null) return;
        foreach (var entity in TrailbackEntity.All) entity.Report(Current, is2D);
        Current.Tick(Time.timeAsDouble);
    }
}
