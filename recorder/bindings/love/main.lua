-- Walks 10 steps to the right and 4 up the screen. Run `love .` with the library in this folder.
local trailback = require("trailback")

local rec
local frame, x, y = 0, 0, 0

function love.load()
    rec = trailback.open("walk.json", { title = "A walk", tags = { build = 12 } })
    rec:spawn(1, { name = "Zoë", team = "walkers", color = "#00ff00" })
    rec:camera("corner", { name = "Corner", fov = 60, range = 1.5 })
    rec:camera_place("corner", 11, 0, 0, 180)
end

function love.update()
    local now = frame / 60
    local walked = 2 * now
    x, y = math.min(walked, 10), -math.max(walked - 10, 0)
    rec:move(1, x, y)
    rec:face(1, math.deg(walked <= 10 and 0 or -math.pi / 2))
    rec:state(1, "speed", 2)
    if frame == 5 * 60 then
        rec:cut("corner")
        rec:event("Turn", { subject = 1, key = true, data = { after = 0.5 } })
    end
    rec:tick(now)
    if frame == 7 * 60 then
        assert(rec:close("Arrived"))
        love.event.quit()
    end
    frame = frame + 1
end

function love.draw()
    love.graphics.circle("fill", 200 + 40 * x, 400 + 40 * y, 10)
end
