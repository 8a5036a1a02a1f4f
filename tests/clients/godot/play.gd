# Runs the example's scene against the server in ADDRESS, with the right arrow held down.
extends SceneTree

var main: Node = load("res://main.tscn").instance()


func _initialize() -> void:
	Engine.target_fps = 60
	main.address = OS.get_environment("ADDRESS")
	main.game = OS.get_environment("GAME")
	main.get_node("Room").connect("entered", self, "_on_entered")
	root.add_child(main)


func _on_entered() -> void:
	print("rows %d, entities %d" % [main.room.world.grid.rows.size(), main.room.state.entities.size()])
	var key := InputEventKey.new()
	key.scancode = KEY_RIGHT
	key.pressed = true
	Input.parse_input_event(key)
