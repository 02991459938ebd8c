# Fails on an include that runs upward. Each folder may use those before it in this list, and none after.
BEGIN {
    count = split("formats/base formats/platform formats/json formats/replay formats/import/rows " \
                  "formats/import/columns formats/import/log formats/import/reading " \
                  "formats/convert maps maps/load maps/save recorder " \
                  "viewer/playback viewer/analysis viewer/raster viewer/widgets viewer/scene viewer/player " \
                  "viewer/export viewer/desk viewer/window viewer/web viewer/cli", layers)
}

# The place in the list of the innermost folder that holds the path; 0 if none does.
function layer_of(path,    i, found) {
    for (i = 1; i <= count; i++) if (index(path, layers[i] "/") == 1) found = i
    return found
}

function refuse(why) {
    print FILENAME ":" FNR ": " $0 ": " why
    failed = 1
}

FNR == 1 && !layer_of(FILENAME) && FILENAME !~ /^viewer\/trailback_player.h$/ { refuse("its folder is in no layer") }

$1 == "#include" {
    path = substr($2, 2, length($2) - 2)
    if (layer_of(path) > layer_of(FILENAME)) refuse(layers[layer_of(FILENAME)] " may not use " layers[layer_of(path)])
    if (FILENAME ~ /^viewer\/(raster|widgets)\// && path ~ /^(viewer\/(playback|analysis)|formats\/replay)\//)
        refuse("this layer knows nothing of matches")
    if (FILENAME ~ /^viewer\/desk\/.*\// && path ~ /^viewer\/desk\/(app|desk)[.]h$/)
        refuse("a part of the desk takes a narrow context, not the whole")
    if (path ~ /^SDL/ && FILENAME !~ /^viewer\/(window|raster\/desktop)\//)
        refuse("SDL belongs to the window and the desktop's back ends")
}

END { exit failed }
