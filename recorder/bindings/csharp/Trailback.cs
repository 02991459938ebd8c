// Trailback's recorder for C#. Ship libtrailback.so or trailback.dll beside the game.
// Each method is the function of the same name in trailback.h. Errors are kept in Error and never thrown.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;

namespace Trailback
{
    public enum Code { Ok, Memory, Open, Write, Value, Clock, Limit }

    public enum Kind { Default, Player, Npc, Projectile, Object }

    public struct Point
    {
        public double X, Y, Z;

        public Point(double x, double y, double z = 0) { X = x; Y = y; Z = z; }
    }

    public sealed class Options
    {
        public string Title, Map, Axes, Unit, Id, Started;
        public double Interval, KeepSeconds;
        public int Decimals;
        public Dictionary<string, string> Tags = new Dictionary<string, string>();
    }

    public sealed class Recorder : IDisposable
    {
        public const uint Nobody = uint.MaxValue;

        IntPtr pointer;

        // Keeps the finalizer away for the length of a call.
        HandleRef Handle => new HandleRef(this, pointer);

        public Recorder(string path, Options options = null)
        {
            options = options ?? new Options();
            using (var pins = new Pins())
            {
                var tags = new List<Native.Tag>();
                foreach (var tag in options.Tags ?? new Dictionary<string, string>())
                    tags.Add(new Native.Tag { Name = pins.Text(tag.Key), Value = pins.Text(tag.Value) });
                var native = new Native.Options
                {
                    Title = pins.Text(options.Title), Map = pins.Text(options.Map),
                    Axes = pins.Text(options.Axes), Unit = pins.Text(options.Unit),
                    Id = pins.Text(options.Id), Started = pins.Text(options.Started),
                    Interval = options.Interval, Decimals = options.Decimals, KeepSeconds = options.KeepSeconds,
                    Tags = pins.Add(tags.ToArray()), TagCount = (uint)tags.Count,
                };
                pointer = Native.trailback_open(Utf8(path), ref native);
            }
        }

        ~Recorder() { Close(); }

        public string Path => FromUtf8(Native.trailback_path(Handle));
        public Code Error => pointer == IntPtr.Zero ? Code.Ok : Native.trailback_error(Handle);
        public string ErrorMessage =>
            pointer == IntPtr.Zero ? "" : FromUtf8(Native.trailback_error_message(Handle));

        /// <summary>Code.Ok if nothing was lost. Later calls do nothing.</summary>
        public Code Close(string result = null)
        {
            IntPtr closing = pointer;
            pointer = IntPtr.Zero;
            GC.SuppressFinalize(this);
            return closing == IntPtr.Zero ? Code.Ok : Native.trailback_close(closing, Utf8(result));
        }

        public void Dispose() => Close();

        /// <summary>The last call of each frame.</summary>
        public void Tick(double now) => Native.trailback_tick(Handle, now);
        public void Pause() => Native.trailback_pause(Handle);
        public void Resume() => Native.trailback_resume(Handle);
        public Code Flush() => pointer == IntPtr.Zero ? Code.Ok : Native.trailback_flush(Handle);
        /// <summary>Writes what Options.KeepSeconds holds as a whole replay. Recording goes on.</summary>
        public Code Save(string path) => Native.trailback_save(Handle, Utf8(path));

        /// <summary>The same replay in memory, as UTF-8; null on failure.</summary>
        public byte[] SaveBytes()
        {
            UIntPtr size;
            IntPtr saved = Native.trailback_save_bytes(Handle, out size);
            if (saved == IntPtr.Zero) return null;
            var bytes = new byte[size.ToUInt64()];
            Marshal.Copy(saved, bytes, 0, bytes.Length);
            GC.KeepAlive(this);
            return bytes;
        }

        public void Spawn(uint id, string name = null, string team = null, Kind kind = Kind.Default,
                          string color = null, double radius = 0, uint owner = Nobody, string icon = null,
                          double maxHealth = 0, uint carriedBy = Nobody, bool fresh = false)
        {
            using (var pins = new Pins())
            {
                var entity = ToEntity(pins, name, team, kind, color, radius, owner, icon, maxHealth, carriedBy);
                entity.Fresh = fresh ? 1 : 0;
                Native.trailback_spawn(Handle, id, ref entity);
            }
        }

        /// <summary>What is left out stays. "", a negative number or Nobody clears a field.</summary>
        public void Describe(uint id, string name = null, string team = null, Kind kind = Kind.Default,
                             string color = null, double radius = 0, uint? owner = null, string icon = null,
                             double maxHealth = 0, uint? carriedBy = null)
        {
            using (var pins = new Pins())
            {
                var change = ToEntity(pins, name, team, kind, color, radius, owner, icon, maxHealth, carriedBy);
                Native.trailback_describe(Handle, id, ref change);
            }
        }

        public void Move(uint id, double x, double y, double z = 0) =>
            Native.trailback_move(Handle, id, x, y, z);
        public void Face(uint id, double heading) => Native.trailback_face(Handle, id, heading);
        public void Teleport(uint id, double x, double y, double z = 0) =>
            Native.trailback_teleport(Handle, id, x, y, z);
        public void Despawn(uint id) => Native.trailback_despawn(Handle, id);
        public void Die(uint id) => Native.trailback_die(Handle, id);

        public void State(uint id, string name, string value) =>
            Native.trailback_state(Handle, id, Utf8(name), Utf8(value));
        public void State(uint id, string name, double value) =>
            Native.trailback_state_number(Handle, id, Utf8(name), value);
        public void State(uint id, string name, bool value) =>
            Native.trailback_state_bool(Handle, id, Utf8(name), value ? 1 : 0);

        public void Event(string name, uint subject = Nobody, uint target = Nobody, bool key = false,
                          Point? at = null, Dictionary<string, object> data = null, string icon = null,
                          string caption = null)
        {
            using (var pins = new Pins())
            {
                var fields = new List<Native.Field>();
                foreach (var item in data ?? new Dictionary<string, object>())
                    fields.Add(ToField(pins, item.Key, item.Value));
                var info = new Native.EventInfo
                {
                    Pos = pins.Add(at.HasValue ? ToNumbers(new[] { at.Value }) : null),
                    Data = pins.Add(fields.ToArray()), DataCount = (uint)fields.Count, Key = key ? 1 : 0,
                    Icon = pins.Text(icon), Caption = pins.Text(caption),
                };
                Native.trailback_event(Handle, Utf8(name), subject, target, ref info);
            }
        }

        public void Kill(uint killer, uint victim, string cause = null) =>
            Native.trailback_kill(Handle, killer, victim, Utf8(cause));

        public void Team(string team, string label = null, string color = null)
        {
            using (var pins = new Pins())
            {
                var info = new Native.TeamInfo { Label = pins.Text(label), Color = pins.Text(color) };
                Native.trailback_team(Handle, Utf8(team), ref info);
            }
        }

        public void Score(string team, double value) => Native.trailback_score(Handle, Utf8(team), value);
        public void Stat(uint id, string name, double value) =>
            Native.trailback_stat(Handle, id, Utf8(name), value);
        public void Round(string name = null) => Native.trailback_round(Handle, Utf8(name));
        public void RoundEnd(string winner = null) => Native.trailback_round_end(Handle, Utf8(winner));
        public void Winner(string team) => Native.trailback_winner(Handle, Utf8(team));

        /// <summary>One point and a radius make a circle. It needs an id or seconds. No points remove it.</summary>
        public void Shape(string id, IList<Point> points, double radius = 0, double seconds = 0,
                          string name = null, string team = null, string color = null, string icon = null,
                          double? progress = null, double over = 0, bool closed = false, bool blocksSight = false)
        {
            using (var pins = new Pins())
            {
                var info = new Native.ShapeInfo
                {
                    Name = pins.Text(name), Team = pins.Text(team), Color = pins.Text(color), Icon = pins.Text(icon),
                    Progress = pins.Add(progress.HasValue ? new[] { progress.Value } : null), Radius = radius,
                    Seconds = seconds, Over = over, Closed = closed ? 1 : 0, BlocksSight = blocksSight ? 1 : 0,
                };
                Native.trailback_shape(Handle, Utf8(id), ToNumbers(points), Count(points), ref info);
            }
        }

        public void Wall(IList<Point> points) => Native.trailback_wall(Handle, ToNumbers(points), Count(points));
        public void Area(string name, IList<Point> points) =>
            Native.trailback_area(Handle, Utf8(name), ToNumbers(points), Count(points));
        /// <summary>Three numbers for each vertex, and three indices for each triangle.</summary>
        public void Mesh(float[] xyz, int[] indices) =>
            Native.trailback_mesh(Handle, xyz, Count(xyz) / 3, indices, Count(indices));

        public void Camera(string camera, string name = null, string team = null, double fov = 0,
                           double range = 0, double width = 0, bool? spectator = null)
        {
            using (var pins = new Pins())
            {
                var info = new Native.CameraInfo
                {
                    Name = pins.Text(name), Team = pins.Text(team), Fov = fov, Range = range, Width = width,
                    Spectator = spectator == null ? 0 : spectator.Value ? 1 : -1,
                };
                Native.trailback_camera(Handle, Utf8(camera), ref info);
            }
        }

        public void PlaceCamera(string camera, double x, double y, double z, double heading) =>
            Native.trailback_camera_place(Handle, Utf8(camera), x, y, z, heading);
        public void FollowWithCamera(string camera, uint id) =>
            Native.trailback_camera_follow(Handle, Utf8(camera), id);
        public void Cut(string camera) => Native.trailback_cut(Handle, Utf8(camera));

        static uint Count<T>(ICollection<T> items) => items == null ? 0 : (uint)items.Count;

        // As trailback_point has them, with its reserved slot.
        static double[] ToNumbers(IList<Point> points)
        {
            var numbers = new double[4 * Count(points)];
            for (int i = 0; i < Count(points); i++)
            {
                numbers[4 * i] = points[i].X;
                numbers[4 * i + 1] = points[i].Y;
                numbers[4 * i + 2] = points[i].Z;
            }
            return numbers;
        }

        static Native.Entity ToEntity(Pins pins, string name, string team, Kind kind, string color,
                                      double radius, uint? owner, string icon, double maxHealth,
                                      uint? carriedBy) => new Native.Entity
        {
            Name = pins.Text(name), Team = pins.Text(team), Color = pins.Text(color), Owner = pins.Id(owner),
            Radius = radius, Kind = kind, Icon = pins.Text(icon), CarriedBy = pins.Id(carriedBy),
            MaxHealth = maxHealth,
        };

        static Native.Field ToField(Pins pins, string name, object value)
        {
            var field = new Native.Field { Name = pins.Text(name), IsBool = value is bool ? 1 : 0 };
            if (value is decimal || (value != null && value.GetType().IsPrimitive && !(value is char)))
                field.Number = Convert.ToDouble(value);
            else
                field.Text = pins.Text(Convert.ToString(value, CultureInfo.InvariantCulture));
            return field;
        }

        // By hand, because the runtime's own marshalling uses the user's code page on Windows.
        static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        static string FromUtf8(IntPtr text)
        {
            var bytes = new List<byte>();
            while (Marshal.ReadByte(text, bytes.Count) != 0) bytes.Add(Marshal.ReadByte(text, bytes.Count));
            return Encoding.UTF8.GetString(bytes.ToArray());
        }

        // Arrays held still for one call.
        sealed class Pins : IDisposable
        {
            readonly List<GCHandle> handles = new List<GCHandle>();

            public IntPtr Text(string text) => Add(Utf8(text));
            public IntPtr Id(uint? id) => Add(id.HasValue ? new[] { id.Value } : null);

            public IntPtr Add(Array array)
            {
                if (array == null) return IntPtr.Zero;
                handles.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
                return handles[handles.Count - 1].AddrOfPinnedObject();
            }

            public void Dispose() => handles.ForEach(handle => handle.Free());
        }
    }

#pragma warning disable 0649 // Members that stay zero.
    static class Native
    {
        const string Library = "trailback";
        const CallingConvention C = CallingConvention.Cdecl;

        public struct TwoSlots { public ulong A, B; }
        public struct FourSlots { public TwoSlots A, B; }
        public struct SixSlots { public TwoSlots A, B, C; }
        public struct Tag { public IntPtr Name, Value; public TwoSlots Reserved; }
        public struct TeamInfo { public IntPtr Label, Color; public SixSlots Reserved; }

        public struct Options
        {
            public IntPtr Title, Map, Axes, Unit;
            public double Interval;
            public IntPtr Tags;
            public uint TagCount;
            public int Decimals;
            public IntPtr Id, Started, Write, Flush, Reallocate, Context;
            public uint QueueBytes;
            public int NoThread;
            public SixSlots Reserved;
            public ulong MoreReserved;
            public double KeepSeconds;
        }

        public struct Entity
        {
            public IntPtr Name, Team, Color, Owner;
            public double Radius;
            public Kind Kind;
            public int ReservedInt;
            public TwoSlots Reserved;
            public IntPtr Icon, CarriedBy;
            public double MaxHealth;
            public int Fresh;
        }

        public struct CameraInfo
        {
            public IntPtr Name, Team;
            public double Fov, Range, Width;
            public FourSlots Reserved;
            public ulong MoreReserved;
            public int Spectator;
        }

        public struct EventInfo
        {
            public IntPtr Pos, Data;
            public uint DataCount;
            public int Key;
            public FourSlots Reserved;
            public IntPtr Icon, Caption;
        }

        public struct ShapeInfo
        {
            public IntPtr Name, Team, Color, Icon, Progress;
            public double Radius, Seconds, Over;
            public int Closed, BlocksSight;
            public SixSlots Reserved;
        }

        public struct Field
        {
            public IntPtr Name, Text;
            public double Number;
            public int IsBool, ReservedInt;
            public TwoSlots Reserved;
        }

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr trailback_open(byte[] path, ref Options options);
        [DllImport(Library, CallingConvention = C)]
        public static extern Code trailback_close(IntPtr rec, byte[] result);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_tick(HandleRef rec, double now);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_spawn(HandleRef rec, uint id, ref Entity entity);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_move(HandleRef rec, uint id, double x, double y, double z);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_face(HandleRef rec, uint id, double heading);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_teleport(HandleRef rec, uint id, double x, double y, double z);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_despawn(HandleRef rec, uint id);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_die(HandleRef rec, uint id);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_describe(HandleRef rec, uint id, ref Entity change);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_state(HandleRef rec, uint id, byte[] name, byte[] text);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_state_number(HandleRef rec, uint id, byte[] name, double number);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_state_bool(HandleRef rec, uint id, byte[] name, int isTrue);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_event(
            HandleRef rec, byte[] name, uint subject, uint target, ref EventInfo info);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_kill(HandleRef rec, uint killer, uint victim, byte[] cause);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_team(HandleRef rec, byte[] team, ref TeamInfo info);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_score(HandleRef rec, byte[] team, double value);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_stat(HandleRef rec, uint id, byte[] name, double value);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_round(HandleRef rec, byte[] name);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_round_end(HandleRef rec, byte[] winner);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_winner(HandleRef rec, byte[] team);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_shape(
            HandleRef rec, byte[] id, double[] points, uint count, ref ShapeInfo info);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_wall(HandleRef rec, double[] points, uint count);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_area(HandleRef rec, byte[] name, double[] points, uint count);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_mesh(
            HandleRef rec, float[] xyz, uint vertexCount, int[] indices, uint indexCount);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_camera(HandleRef rec, byte[] camera, ref CameraInfo info);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_camera_place(
            HandleRef rec, byte[] camera, double x, double y, double z, double heading);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_camera_follow(HandleRef rec, byte[] camera, uint id);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_cut(HandleRef rec, byte[] camera);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_pause(HandleRef rec);
        [DllImport(Library, CallingConvention = C)]
        public static extern void trailback_resume(HandleRef rec);
        [DllImport(Library, CallingConvention = C)]
        public static extern Code trailback_flush(HandleRef rec);
        [DllImport(Library, CallingConvention = C)]
        public static extern Code trailback_save(HandleRef rec, byte[] path);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr trailback_save_bytes(HandleRef rec, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr trailback_path(HandleRef rec);
        [DllImport(Library, CallingConvention = C)]
        public static extern Code trailback_error(HandleRef rec);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr trailback_error_message(HandleRef rec);
    }
}
