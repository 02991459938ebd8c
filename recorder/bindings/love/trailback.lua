-- Trailback's recorder for LÖVE, or any LuaJIT. Ship libtrailback.so or trailback.dll beside the game.
-- Each method is the function of the same name in trailback.h, with a table for a struct and nil for nobody.
local ffi = require("ffi")

ffi.cdef([[
typedef struct trailback_recorder trailback_recorder;
typedef struct { double x, y, z; uint64_t reserved[1]; } trailback_point;
typedef struct { const char *name, *value; uint64_t reserved[2]; } trailback_tag;
typedef struct {
    const char *title, *map, *axes, *unit; double interval; const trailback_tag *tags; uint32_t tag_count;
    int32_t decimals; const char *id, *started; void *write, *flush, *reallocate, *context;
    uint32_t queue_bytes; int32_t no_thread; uint64_t reserved[7]; double keep_seconds;
} trailback_options;
typedef struct {
    const char *name, *team, *color; const uint32_t *owner; double radius; int32_t kind, reserved_int;
    uint64_t reserved[2]; const char *icon; const uint32_t *carried_by; double max_health; int32_t fresh;
} trailback_entity;
typedef struct { const char *label, *color; uint64_t reserved[6]; } trailback_team_info;
typedef struct {
    const char *name, *team; double fov, range, width; uint64_t reserved[5]; int32_t spectator;
} trailback_camera_info;
typedef struct {
    const char *name, *text; double number; int32_t is_bool, reserved_int; uint64_t reserved[2];
} trailback_field;
typedef struct {
    const trailback_point *pos; const trailback_field *data; uint32_t data_count; int32_t key;
    uint64_t reserved[4]; const char *icon, *caption;
} trailback_event_info;
typedef struct {
    const char *name, *team, *color, *icon; const double *progress; double radius, seconds, over;
    int32_t closed, blocks_sight; uint64_t reserved[6];
} trailback_shape_info;

trailback_recorder *trailback_open(const char *, const trailback_options *);
int32_t trailback_close(trailback_recorder *, const char *);
void trailback_tick(trailback_recorder *, double);
void trailback_spawn(trailback_recorder *, uint32_t, const trailback_entity *);
void trailback_move(trailback_recorder *, uint32_t, double, double, double);
void trailback_face(trailback_recorder *, uint32_t, double);
void trailback_teleport(trailback_recorder *, uint32_t, double, double, double);
void trailback_despawn(trailback_recorder *, uint32_t);
void trailback_die(trailback_recorder *, uint32_t);
void trailback_describe(trailback_recorder *, uint32_t, const trailback_entity *);
void trailback_state(trailback_recorder *, uint32_t, const char *, const char *);
void trailback_state_number(trailback_recorder *, uint32_t, const char *, double);
void trailback_state_bool(trailback_recorder *, uint32_t, const char *, int32_t);
void trailback_event(trailback_recorder *, const char *, uint32_t, uint32_t, const trailback_event_info *);
void trailback_kill(trailback_recorder *, uint32_t, uint32_t, const char *);
void trailback_team(trailback_recorder *, const char *, const trailback_team_info *);
void trailback_score(trailback_recorder *, const char *, double);
void trailback_stat(trailback_recorder *, uint32_t, const char *, double);
void trailback_round(trailback_recorder *, const char *);
void trailback_round_end(trailback_recorder *, const char *);
void trailback_winner(trailback_recorder *, const char *);
void trailback_shape(
    trailback_recorder *, const char *, const trailback_point *, uint32_t, const trailback_shape_info *);
void trailback_wall(trailback_recorder *, const trailback_point *, uint32_t);
void trailback_area(trailback_recorder *, const char *, const trailback_point *, uint32_t);
void trailback_mesh(trailback_recorder *, const float *, uint32_t, const uint32_t *, uint32_t);
void trailback_camera(trailback_recorder *, const char *, const trailback_camera_info *);
void trailback_camera_place(trailback_recorder *, const char *, double, double, double, double);
void trailback_camera_follow(trailback_recorder *, const char *, uint32_t);
void trailback_cut(trailback_recorder *, const char *);
void trailback_pause(trailback_recorder *);
void trailback_resume(trailback_recorder *);
int32_t trailback_flush(trailback_recorder *);
int32_t trailback_save(trailback_recorder *, const char *);
const char *trailback_save_bytes(trailback_recorder *, size_t *);
const char *trailback_path(const trailback_recorder *);
int32_t trailback_error(trailback_recorder *);
const char *trailback_error_message(trailback_recorder *);
const char *trailback_strerror(int32_t);
]])

local NOBODY = 0xffffffff
local KINDS = { player = 1, npc = 2, projectile = 3, object = 4 }
-- How the library is told to clear each field.
local CLEARED = {
    name = "", team = "", color = "", icon = "", kind = "player", radius = -1, max_health = -1, owner = NOBODY,
    carried_by = NOBODY,
}

local function load_library()
    local file = ({ Windows = "trailback.dll", OSX = "libtrailback.dylib" })[ffi.os] or "libtrailback.so"
    local files = love and love.filesystem
    local folders = files and { files.getSource(), files.getSourceBaseDirectory() } or { "." }
    for _, folder in ipairs(folders) do
        local found, library = pcall(ffi.load, folder .. "/" .. file)
        if found then return library end
    end
    return ffi.load("trailback")
end

local C = load_library()

-- A pointer inside a struct does not keep its target from the collector; being listed here does.
local held = {}

local function hold(value)
    held[#held + 1] = value
    return value
end

local function release()
    for i = #held, 1, -1 do held[i] = nil end
end

local function name_of(value)
    return value ~= nil and tostring(value) or nil
end

local function text(value)
    return hold(name_of(value))
end

-- A C array with an item for each entry, in order of name, and its length.
local function array_of(ctype, entries, fill)
    local names = {}
    for name in pairs(entries or {}) do names[#names + 1] = name end
    table.sort(names, function(a, b) return tostring(a) < tostring(b) end)
    local array = hold(ffi.new(ctype, #names))
    for i, name in ipairs(names) do
        array[i - 1].name = text(name)
        fill(array[i - 1], entries[name])
    end
    return array, #names
end

local function fill_field(field, value)
    if type(value) == "number" then
        field.number = value
    elseif type(value) == "boolean" then
        field.is_bool, field.number = 1, value and 1 or 0
    else
        field.text = text(value)
    end
end

local function id_pointer(id)
    return id and hold(ffi.new("uint32_t[1]", id)) or nil
end

local function entity_struct(entity)
    return ffi.new("trailback_entity", {
        name = text(entity.name), team = text(entity.team), color = entity.color, radius = entity.radius,
        kind = entity.kind and (KINDS[entity.kind] or -1), owner = id_pointer(entity.owner),
        icon = text(entity.icon), max_health = entity.max_health, carried_by = id_pointer(entity.carried_by),
        fresh = entity.fresh and 1 or 0,
    })
end

-- From {{x, y}, {x, y, z}, ...}, or from {x1, y1, x2, y2, ...} as LÖVE has its polygons. Also the count.
local function point_array(points)
    points = points or {}
    local is_flat = type(points[1]) == "number"
    local count = is_flat and math.floor(#points / 2) or #points
    local array = hold(ffi.new("trailback_point[?]", count))
    for i = 1, count do
        array[i - 1] = is_flat and { points[2 * i - 1], points[2 * i] } or points[i]
    end
    return array, count
end

local Recorder = {}
Recorder.__index = Recorder

-- options: title, map, axes ("x-y" by default, as LÖVE draws), unit, interval, decimals, tags, id, started,
-- keep_seconds (with which the path may be nil).
local function open(path, options)
    options = options or {}
    local tags, tag_count = array_of("trailback_tag[?]", options.tags, function(tag, value)
        tag.value = text(value)
    end)
    local handle = C.trailback_open(path, ffi.new("trailback_options", {
        title = text(options.title), map = options.map, axes = options.axes or "x-y", unit = options.unit,
        interval = options.interval, decimals = options.decimals, tags = tags, tag_count = tag_count,
        id = text(options.id), started = options.started, keep_seconds = options.keep_seconds,
    }))
    release()
    -- Naming C here keeps the library loaded for as long as its writer thread runs.
    return setmetatable({ handle = ffi.gc(handle, function(rec) C.trailback_close(rec, nil) end) }, Recorder)
end

-- Returns true, or nil and what was lost. Later calls do nothing.
function Recorder:close(result)
    if not self.handle then return true end
    local message = self:error()
    local code = C.trailback_close(ffi.gc(self.handle, nil), result)
    self.handle = nil
    if code == 0 then return true end
    return nil, message or ffi.string(C.trailback_strerror(code))
end

-- The first error's message, or nil.
function Recorder:error()
    if self.handle and C.trailback_error(self.handle) ~= 0 then
        return ffi.string(C.trailback_error_message(self.handle))
    end
end

function Recorder:path() return ffi.string(C.trailback_path(self.handle)) end
function Recorder:tick(now) C.trailback_tick(self.handle, now) end
function Recorder:pause() C.trailback_pause(self.handle) end
function Recorder:resume() C.trailback_resume(self.handle) end
function Recorder:flush() return C.trailback_flush(self.handle) == 0 end

local function why_not_saved(rec)
    return rec.handle and ffi.string(C.trailback_error_message(rec.handle)) or "the recorder is closed"
end

-- Writes what keep_seconds holds as a whole replay, and recording goes on. Returns true, or nil and why not.
function Recorder:save(path)
    if C.trailback_save(self.handle, path) == 0 then return true end
    return nil, why_not_saved(self)
end

-- The same replay as a string.
function Recorder:save_bytes()
    local saved = C.trailback_save_bytes(self.handle, nil)
    if saved ~= nil then return ffi.string(saved) end
    return nil, why_not_saved(self)
end

-- entity: name, team, kind ("player", "npc", "projectile" or "object"), color, radius, owner, icon,
-- max_health, carried_by, fresh.
function Recorder:spawn(id, entity)
    C.trailback_spawn(self.handle, id, entity_struct(entity or {}))
    release()
end

-- change: as for spawn. What is nil stays, and false clears a field.
function Recorder:describe(id, change)
    local fields = {}
    for name, value in pairs(change or {}) do fields[name] = value or CLEARED[name] end
    C.trailback_describe(self.handle, id, entity_struct(fields))
    release()
end

function Recorder:move(id, x, y, z) C.trailback_move(self.handle, id, x, y, z or 0) end
-- In degrees: math.deg(rotation).
function Recorder:face(id, heading) C.trailback_face(self.handle, id, heading) end
function Recorder:teleport(id, x, y, z) C.trailback_teleport(self.handle, id, x, y, z or 0) end
function Recorder:despawn(id) C.trailback_despawn(self.handle, id) end
function Recorder:die(id) C.trailback_die(self.handle, id) end

function Recorder:state(id, name, value)
    if type(value) == "number" then
        C.trailback_state_number(self.handle, id, name, value)
    elseif type(value) == "boolean" then
        C.trailback_state_bool(self.handle, id, name, value and 1 or 0)
    else
        C.trailback_state(self.handle, id, name, name_of(value))
    end
end

-- info: subject, object, pos ({x, y}), key, data, icon, caption.
function Recorder:event(name, info)
    info = info or {}
    local data, data_count = array_of("trailback_field[?]", info.data, fill_field)
    local subject, object = info.subject or NOBODY, info.object or NOBODY
    C.trailback_event(self.handle, name, subject, object, ffi.new("trailback_event_info", {
        pos = info.pos and hold(ffi.new("trailback_point", info.pos)), key = info.key and 1 or 0,
        data = data, data_count = data_count, icon = text(info.icon), caption = text(info.caption),
    }))
    release()
end

function Recorder:kill(killer, victim, cause)
    C.trailback_kill(self.handle, killer or NOBODY, victim or NOBODY, name_of(cause))
end

-- info: label, color.
function Recorder:team(team, info)
    info = info or {}
    local native = ffi.new("trailback_team_info", { label = text(info.label), color = info.color })
    C.trailback_team(self.handle, text(team), native)
    release()
end

-- Teams and rounds may be numbers, as a team may in spawn.
function Recorder:score(team, value) C.trailback_score(self.handle, name_of(team), value) end
function Recorder:stat(id, name, value) C.trailback_stat(self.handle, id, name, value) end
function Recorder:round(name) C.trailback_round(self.handle, name_of(name)) end
function Recorder:round_end(winner) C.trailback_round_end(self.handle, name_of(winner)) end
function Recorder:winner(team) C.trailback_winner(self.handle, name_of(team)) end

-- info: name, team, color, icon, progress, radius, seconds, over, closed, blocks_sight. No points remove it.
function Recorder:shape(id, points, info)
    info = info or {}
    local array, count = point_array(points)
    C.trailback_shape(self.handle, text(id), array, count, ffi.new("trailback_shape_info", {
        name = text(info.name), team = text(info.team), color = info.color, icon = text(info.icon),
        progress = info.progress and hold(ffi.new("double[1]", info.progress)), radius = info.radius,
        seconds = info.seconds, over = info.over, closed = info.closed and 1 or 0,
        blocks_sight = info.blocks_sight and 1 or 0,
    }))
    release()
end

function Recorder:wall(points)
    C.trailback_wall(self.handle, point_array(points))
    release()
end

function Recorder:area(name, points)
    C.trailback_area(self.handle, text(name), point_array(points))
    release()
end

-- xyz: three numbers for each vertex. indices: three for each triangle, from 1 as in LÖVE's vertex maps.
function Recorder:mesh(xyz, indices)
    local numbers, corners = ffi.new("float[?]", #xyz), ffi.new("uint32_t[?]", #indices)
    for i = 1, #xyz do numbers[i - 1] = xyz[i] end
    for i = 1, #indices do corners[i - 1] = indices[i] >= 1 and indices[i] - 1 or NOBODY end
    C.trailback_mesh(self.handle, numbers, math.floor(#xyz / 3), corners, #indices)
end

-- info: name, team, fov, range, width, spectator (true, or false to clear it).
function Recorder:camera(camera, info)
    local native = ffi.new("trailback_camera_info", info or {})
    if info and info.spectator == false then native.spectator = -1 end
    C.trailback_camera(self.handle, camera, native)
end

function Recorder:camera_place(camera, x, y, z, heading)
    C.trailback_camera_place(self.handle, camera, x, y, z or 0, heading or 0)
end

function Recorder:camera_follow(camera, id) C.trailback_camera_follow(self.handle, camera, id or NOBODY) end
function Recorder:cut(camera) C.trailback_cut(self.handle, camera) end

return { open = open }
