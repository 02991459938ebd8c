// Puts its object in the replay for as long as it is enabled.
using System.Collections.Generic;
using Trailback;
using UnityEngine;

public sealed class TrailbackEntity : MonoBehaviour
{
    internal static readonly HashSet<TrailbackEntity> All = new HashSet<TrailbackEntity>();
    static uint lastId;

    public string team;
    public Kind kind = Kind.Player;

    Recorder spawnedIn;

    /// <summary>For events and states. A pooled object keeps its id.</summary>
    public uint Id { get; private set; }

    /// <summary>Call after moving the object by a jump that should leave no trail.</summary>
    public void Teleported()
    {
        Vector3 at = transform.position;
        spawnedIn?.Teleport(Id, at.x, at.y, at.z);
    }

    internal void Report(Recorder rec, bool is2D)
    {
        if (spawnedIn != rec) rec.Spawn(Id, name, string.IsNullOrEmpty(team) ? null : team, kind);
        spawnedIn = rec;
        Vector3 at = transform.position, angles = transform.eulerAngles;
        rec.Move(Id, at.x, at.y, at.z);
        rec.Face(Id, is2D ? angles.z : 90 - angles.y);
    }

    void Awake() => Id = ++lastId;

    void OnEnable() => All.Add(this);

    void OnDisable()
    {
        All.Remove(this);
        Vector3 at = transform.position;
        spawnedIn?.Move(Id, at.x, at.y, at.z);
        spawnedIn?.Despawn(Id);
        spawnedIn = null;
    }
}
