# A seat in a Gamekeeper room, kept across drops, restarts and redirects. Godot 3, with no SDK.
extends Node

signal entered  # `welcome`, `world` and `state` are fresh. It comes again after each resume.
signal event(event)
signal refused(code, message)  # A request was turned down, and play goes on.
signal dropped  # The connection is lost, and a resume is under way.
signal closed(code, message)  # For good.

const PROTOCOL := 1
const MOST_REDIRECTS := 5
const MOST_RETRIES := 200  # About five minutes.
const CONNECTING_SECONDS := 10.0
const SILENCE_SECONDS := 3.0  # A connection that has died sends no close.
const FINAL_CLOSE_CODES := [1008, 1009, 4000, 4001, 4004]
const FINAL_CLOSE_REASONS := ["script_failed", "room_failed"]

var welcome := {}
var world := {}
var state := {}
var tick := 0
var connected := false

var _address := ""
var _entry := {}  # What each new connection opens with: the request, and once seated a resume.
var _socket: WebSocketClient
var _parts := {}
var _redirects := 0
var _retries := 0
var _silence := 0.0
var _random := RandomNumberGenerator.new()
var _retry := Timer.new()


func _init() -> void:
	pause_mode = PAUSE_MODE_PROCESS  # An unpolled socket answers no pings, and the server drops it.
	_random.randomize()
	_retry.one_shot = true
	_retry.connect("timeout", self, "_start_over")
	add_child(_retry)


# `request` is a join, create or watch message.
func enter(address: String, request: Dictionary) -> void:
	_address = address
	_entry = request.duplicate()
	_start_over()


# While there is no connection, the message is dropped.
func send(message: Dictionary) -> void:
	if connected:
		_write(message)


func _process(delta: float) -> void:
	var socket := _socket  # Keeps it alive while its own signals replace it.
	if socket == null:
		return
	var before := _silence
	_silence += min(delta, 0.25)  # A long frame is not the server's fault.
	if connected and int(_silence) > int(before):
		_write({"type": "ping"})  # A quiet room sends nothing, and Godot does not show the server's own pings.
	socket.poll()
	if socket == _socket and _silence > (SILENCE_SECONDS if connected else CONNECTING_SECONDS):
		_on_lost()


func _start_over() -> void:
	_redirects = 0
	_open(_address)


func _open(url: String) -> void:
	_hang_up()
	_socket = WebSocketClient.new()
	for link in _links():
		_socket.connect(link[0], self, link[1])
	if _socket.connect_to_url(url) != OK and _socket != null:
		_on_lost()


func _hang_up() -> void:
	if _socket != null:
		for link in _links():
			_socket.disconnect(link[0], self, link[1])
	_socket = null
	_parts = {}
	_silence = 0.0
	connected = false


func _links() -> Array:
	return [
		["connection_established", "_on_open"],
		["data_received", "_on_data"],
		["server_close_request", "_on_close_frame"],
		["connection_closed", "_on_lost"],
		["connection_error", "_on_lost"],
	]


func _write(message: Dictionary) -> void:
	_socket.get_peer(1).put_packet(to_json(message).to_utf8())


func _on_open(_subprotocol: String) -> void:
	_entry.id = "entry"
	_write(_entry)


func _on_close_frame(code: int, reason: String) -> void:
	var cause := reason.split(":")[0]
	if code in FINAL_CLOSE_CODES or cause in FINAL_CLOSE_REASONS:
		_give_up(cause, reason.trim_prefix(cause + ": "))
	else:
		_on_lost()


func _on_lost(_was_clean := false) -> void:
	if _entry.type == "resume":
		_try_again()
	else:
		_give_up("unreachable", "no Gamekeeper server answers at " + _address)


func _try_again() -> void:
	if _retries == MOST_RETRIES:
		_give_up("unreachable", _address + " has not come back")
		return
	_hang_up()
	_retry.start(min(2.0, 0.2 * pow(2, _retries)) * _random.randf_range(0.5, 1))
	_retries += 1
	if _retries == 1:
		emit_signal("dropped")


func _give_up(code: String, message: String) -> void:
	_hang_up()
	emit_signal("closed", code, message)


# Each packet is taken as it arrives, since Godot's buffer holds only 64 KiB.
func _on_data() -> void:
	_silence = 0.0
	var part: Dictionary = parse_json(_socket.get_peer(1).get_packet().get_string_from_utf8())
	_join_part(_parts, part)
	if not part.get("more", false):
		var message := _parts
		_parts = {}
		_take(message)


func _take(message: Dictionary) -> void:
	match message.type:
		"welcome":
			_take_welcome(message)
		"world":
			world = message
		"snapshot":
			state = message.state
			tick = int(message.tick)
			if not connected:
				connected = true
				emit_signal("entered")
		"tick":
			tick = int(message.tick)
			_apply_patch(state, message.get("patch", {}))
			for event in message.get("events", []):
				_entry.after = int(event.n)
				emit_signal("event", event)
		"redirect":
			_follow(message.url)
		"error":
			if str(message.get("id")) != "entry":
				emit_signal("refused", message.code, message.message)
			elif message.code == "unavailable":
				_try_again()
			else:
				_give_up(message.code, message.message)


# The request is repeated there, token and all.
func _follow(url: String) -> void:
	_redirects += 1
	if _redirects > MOST_REDIRECTS:
		_give_up("too_many_redirects", "check each node's --public-url")
	elif url.begins_with("wss://") or url.begins_with(_address.left(5)):
		_open(url)
	else:
		_give_up("bad_redirect", "it is no WebSocket's address, or is less secure")


func _take_welcome(message: Dictionary) -> void:
	if message.protocol != PROTOCOL:
		_give_up("protocol_mismatch", "the server speaks %d, and this script %d" % [message.protocol, PROTOCOL])
		return
	welcome = message
	_entry = {"type": "resume", "token": message.token, "epoch": message.epoch, "after": _entry.get("after", 0)}
	_retries = 0
	_redirects = 0


# A JSON Merge Patch.
func _apply_patch(target: Dictionary, patch: Dictionary) -> void:
	for key in patch:
		if patch[key] == null:
			target.erase(key)
		elif patch[key] is Dictionary:
			if not target.get(key) is Dictionary:
				target[key] = {}
			_apply_patch(target[key], patch[key])
		else:
			target[key] = patch[key]


# Unlike a patch, a part keeps its nulls, and continues the lists that the last one began.
func _join_part(whole: Dictionary, part: Dictionary) -> void:
	for key in part:
		if whole.has(key) and part[key] is Dictionary:
			_join_part(whole[key], part[key])
		elif whole.has(key) and key in ["events", "rows", "points"]:
			whole[key] += part[key]
		else:
			whole[key] = part[key]
