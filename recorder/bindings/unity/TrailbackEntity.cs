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
    [Tooltip("A Material Icons name, such as flag.")]
    public string icon;
    [Tooltip("The state `health` when it is full. At 0, the viewer works it out.")]
    public float maxHealth;

    Recorder spawnedIn;

    /// <summary>For events and states. A pooled object keeps its id.</summary>
    public uint Id { get; private set; }

    /// <summary>Call after moving the object by a jump that should leave no trail.</summary>
    public void Teleported()
    {
        Vector3 at = transform.position;
        spawnedIn?.Teleport(Id, at.x, at.y, at.z);
    }

    /// <summary>Ends its life as a death, and disables this component. Enabling it respawns it.</summary>
    public void Die()
    {
        Vector3 at = transform.position;
        spawnedIn?.Move(Id, at.x, at.y, at.z);
        spawnedIn?.Die(Id);
        spawnedIn = null;
        enabled = false;
    }

    internal void Report(Recorder rec, bool is2D)
    {
        if (spawnedIn != rec)
            rec.Spawn(Id, name, string.IsNullOrEmpty(team) ? null : team, kind, icon: icon, maxHealth: maxHealth);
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
