// The race workload on Colyseus: rooms of 8 players and 8 bots, whose cars are moved by a few lines of arithmetic.
// Where its docs offer a choice, this takes the one that costs the server least.
import { Room, defineRoom, defineServer } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const seats = 8;
const bots = 8;
const tickRate = 20;

const Pedals = schema({ throttle: t.float32(), brake: t.float32(), steer: t.float32() }, "Pedals");
const Car = schema({ x: t.float32(), y: t.float32(), heading: t.float32(), speed: t.float32() }, "Car");
const Race = schema({ cars: t.map(Car) }, "Race");

const newCar = () => new Car({ x: 0, y: 0, heading: 0, speed: 0 });

function move(car, { throttle, brake, steer }, seconds) {
  car.speed += (10 * throttle - 20 * brake - 0.2 * car.speed) * seconds;
  car.heading += steer * seconds;
  car.x += Math.cos(car.heading) * car.speed * seconds;
  car.y += Math.sin(car.heading) * car.speed * seconds;
}

class RaceRoom extends Room {
  maxClients = seats;
  state = new Race();
  // Only the newest input counts, as in Gamekeeper, so none is copied into a buffer.
  inputs = this.defineInput(Pedals, { bufferMaxSize: 0 });
  botPedals = { throttle: 1, brake: 0, steer: 0.3 };

  onCreate() {
    for (let bot = 0; bot < bots; bot++) this.state.cars.set(`bot${bot}`, newCar());
    this.setTimestep((milliseconds) => this.step(milliseconds / 1000), 1000 / tickRate);
    // Each step sends its own patch. A second timer would cost more, and now and then find nothing to send.
    this.patchRate = null;
  }

  step(seconds) {
    this.botPedals.throttle = 0.5 + Math.random() / 2;
    this.state.cars.forEach((car, id) => move(car, this.inputs.get(id).latest ?? this.botPedals, seconds));
    this.broadcastPatch();
  }

  onJoin(client) {
    this.state.cars.set(client.sessionId, newCar());
  }

  onLeave(client) {
    this.state.cars.delete(client.sessionId);
  }
}

const transport = new WebSocketTransport();
await defineServer({ greet: false, transport, rooms: { race: defineRoom(RaceRoom) } }).listen(0, "127.0.0.1", 4096);
console.log(`ws://127.0.0.1:${transport.server.address().port}/ws`);
