# Plays a game with sandbox rules: the arrow keys walk, and Space or Enter works a door.
extends Node2D

const CELL := 24.0  # Pixels.
const TERRAIN := {"#": Color("39424e"), "~": Color("2b6a9b"), ".": Color("161b22")}

export var address := "ws://127.0.0.1:7350/ws"
export var game := "sandbox"

var places := {}  # Where each entity is drawn, by id.
var move := Vector2.ZERO
var notice := "Connecting"

onready var room := $Room


func _ready() -> void:
	for signal_name in ["entered", "event", "refused", "dropped", "closed"]:
		room.connect(signal_name, self, "_on_" + signal_name)
	room.enter(address, {"type": "join", "game": game, "name": "Godot", "subscribe": ["mode.*"]})


func _on_entered() -> void:
	_tell("In room " + room.welcome.room)
	_send_move()


func _on_event(event: Dictionary) -> void:
	if event.has("mode"):
		_tell(event.topic + " " + event.mode.id)


func _on_refused(_code: String, message: String) -> void:
	_tell(message)


func _on_dropped() -> void:
	_tell("Reconnecting")


func _on_closed(code: String, message: String) -> void:
	_tell(code + ": " + message)


func _tell(text: String) -> void:
	notice = text
	print(text)


func _send_move() -> void:
	room.send({"type": "input", "move": [move.x, move.y]})


func _process(delta: float) -> void:
	var wanted := Vector2(
		Input.get_action_strength("ui_right") - Input.get_action_strength("ui_left"),
		Input.get_action_strength("ui_down") - Input.get_action_strength("ui_up")
	)
	if wanted != move:
		move = wanted
		_send_move()
	if Input.is_action_just_pressed("ui_accept"):
		room.send({"type": "action", "name": "door"})
	_glide(delta)
	$Hud/Status.text = PoolStringArray([notice] + _hud_lines()).join("\n")
	update()


# Ticks come less often than frames, so each entity eases toward its last known place.
func _glide(delta: float) -> void:
	var entities: Dictionary = room.state.get("entities", {})
	var next := {}
	for id in entities:
		var target := (Vector2(entities[id].x, entities[id].y) + Vector2(0.5, 0.5)) * CELL
		next[id] = places.get(id, target).linear_interpolate(target, 1 - exp(-20 * delta))
	places = next
	$Camera.position = places.get(room.state.get("you", {}).get("entity"), $Camera.position)


func _hud_lines() -> Array:
	if not room.connected:
		return []
	var lines := ["%s, score %s" % [room.state.phase, room.state.players[room.welcome.player].score]]
	var modes: Dictionary = room.state.get("modes", {})
	for id in modes:
		if modes[id].has("endsAt"):
			lines.append("%s %d s" % [id, ceil((modes[id].endsAt - room.tick) / room.welcome.tickRate)])
	return lines


func _draw() -> void:
	if not room.world.has("grid"):
		return
	var rows: Array = room.world.grid.rows
	var centre: Vector2 = ($Camera.position / CELL).floor()
	var reach := (get_viewport_rect().size / CELL / 2).ceil() + Vector2.ONE
	for y in range(max(0, centre.y - reach.y), min(rows.size(), centre.y + reach.y)):
		for x in range(max(0, centre.x - reach.x), min(rows[y].length(), centre.x + reach.x)):
			draw_rect(Rect2(x * CELL, y * CELL, CELL, CELL), TERRAIN.get(rows[y][x], Color.black))
	for id in places:
		var entity: Dictionary = room.state.entities.get(id, {})
		if entity.empty() or entity.get("open", false):
			continue
		var mine: bool = id == room.state.you.get("entity", "")
		var colour := Color.from_hsv(entity.kind.hash() % 97 / 97.0, 0.6, 0.9)
		draw_circle(places[id], CELL * 0.35, Color.white if mine else colour)
		if entity.speed > 0:
			draw_line(places[id], places[id] + Vector2(CELL * 0.6, 0).rotated(entity.heading), Color.white)
