// Joins the bundled race, draws it and drives a car. Put it on any object of a scene that has a main camera.
using System.Collections.Generic;
using Gamekeeper;
using Newtonsoft.Json.Linq;
using UnityEngine;

public sealed class RaceSample : MonoBehaviour
{
    public string address = "http://127.0.0.1:7350";

    private readonly Dictionary<Entity, Transform> cars = new Dictionary<Entity, Transform>();
    private readonly HashSet<KeyCode> keysHeld = new HashSet<KeyCode>();
    private Client client;
    private Room room;
    private string notice = "Connecting";

    private async void Start()
    {
        Application.runInBackground = true;
        client = new Client(address);
        try
        {
            room = await client.Join(new JoinRequest { Game = "race", Name = "Unity" });
        }
        catch (GamekeeperException refusal)
        {
            notice = refusal.Message;
            return;
        }
        notice = "Drive with the arrow keys. Room " + room.Code;
        DrawRoad(room.World["road"].List("points"));
        room.EntityAdded += AddCar;
        room.EntityRemoved += RemoveCar;
        room.StatusChanged += status => notice = $"{status} {room.Error?.Message}";
        room.On("mode.*", heard => notice = $"{heard.Topic} {heard.Mode}");
    }

    private void Update()
    {
        client.Poll();
        if (room == null) return;
        room.Input(Controls.Drive(
            Held(KeyCode.UpArrow), Held(KeyCode.DownArrow), Held(KeyCode.LeftArrow) - Held(KeyCode.RightArrow)));
        foreach (var car in cars)
        {
            Placement pose = room.Pose(car.Key);
            car.Value.SetPositionAndRotation(
                new Vector3(pose.X, pose.Z + 0.5f, pose.Y), Quaternion.Euler(0, 90 - pose.Heading * Mathf.Rad2Deg, 0));
        }
        if (room.Me == null) return;
        Transform mine = cars[room.Me];
        Camera.main.transform.SetPositionAndRotation(
            mine.position + mine.rotation * new Vector3(0, 5, -12), mine.rotation * Quaternion.Euler(15, 0, 0));
    }

    private void OnDestroy() => client?.Dispose();

    private void OnGUI()
    {
        if (Event.current.type == EventType.KeyDown) keysHeld.Add(Event.current.keyCode);
        if (Event.current.type == EventType.KeyUp) keysHeld.Remove(Event.current.keyCode);
        GUI.skin.label.richText = false; // The server's text is never markup.
        GUILayout.Label(notice);
        if (room == null) return;
        GUILayout.Label($"{room.State.Phase}: lap {room.Hud.Integer("lap")}, place {room.Hud.Integer("place")}");
        ModeTimer bonus = room.Mode("double-score");
        GUILayout.Label(bonus.Active ? $"Double score for {bonus.Remaining:0} s" : "");
    }

    private float Held(KeyCode key) => keysHeld.Contains(key) ? 1 : 0;

    private void AddCar(Entity entity)
    {
        if (entity.Kind == "car")
            cars[entity] = Block(new Vector3(1.8f, 1, 4.4f), entity == room.Me ? Color.red : Color.blue);
    }

    private void RemoveCar(Entity entity)
    {
        if (cars.TryGetValue(entity, out Transform car)) Destroy(car.gameObject);
        cars.Remove(entity);
    }

    /// <summary>A point is x, y, the half widths to the right and the left, and on a road with heights z.</summary>
    private void DrawRoad(JArray points)
    {
        for (int index = 1; index < points.Count; ++index)
        {
            Vector3 from = PlaceOf(points[index - 1]), to = PlaceOf(points[index]);
            float right = (float)points[index][2], left = (float)points[index][3];
            Quaternion along = Quaternion.LookRotation(to - from);
            Transform slab = Block(new Vector3(right + left, 0.02f, 1.5f * Vector3.Distance(from, to)), Color.gray);
            slab.SetPositionAndRotation(to + along * new Vector3((right - left) / 2, 0, 0), along);
        }
    }

    private static Vector3 PlaceOf(JToken point) =>
        new Vector3((float)point[0], ((JArray)point).Count > 4 ? (float)point[4] : 0, (float)point[1]);

    private static Transform Block(Vector3 size, Color colour)
    {
        GameObject block = GameObject.CreatePrimitive(PrimitiveType.Cube);
        block.GetComponent<Renderer>().material.color = colour;
        block.transform.localScale = size;
        return block.transform;
    }
}
