// Walks 10 m east and 4 m north, with y up as in Unity.
//     mcs Example.cs Trailback.cs && mono Example.exe
using System;
using System.Collections.Generic;
using Trailback;

static class Example
{
    static int Main()
    {
        var options = new Options { Title = "A walk", Axes = "unity", Tags = { ["build"] = "12" } };
        var rec = new Recorder("walk.json", options);
        rec.Spawn(1, name: "Zoë", team: "walkers", color: "#00ff00");
        rec.Camera("corner", name: "Corner", fov: 60, range: 1.5);
        rec.PlaceCamera("corner", 11, 2, 0, heading: 180);
        for (int frame = 0; frame <= 7 * 60; frame++)
        {
            double now = frame / 60.0, walked = 2 * now;
            double yaw = walked <= 10 ? 90 : 0;
            rec.Move(1, Math.Min(walked, 10), 0, Math.Max(walked - 10, 0));
            rec.Face(1, 90 - yaw);
            rec.State(1, "speed", 2.0);
            if (frame == 5 * 60)
            {
                rec.Cut("corner");
                var data = new Dictionary<string, object> { ["after"] = 0.5 };
                rec.Event("Turn", subject: 1, key: true, data: data);
            }
            rec.Tick(now);
        }
        if (rec.Error != Code.Ok) Console.Error.WriteLine(rec.ErrorMessage);
        return (int)rec.Close("Arrived");
    }
}
