#include "sim/core/world.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "sim/core/per_entity.hpp"

namespace gamekeeper::testing {

TEST(World, AStaleIdFindsNothingThoughItsSlotIsUsedAgain) {
  World world;
  const EntityId old = world.spawn("a", {}).id;
  world[old].score = 5;
  world.despawn(old);
  const EntityId fresh = world.spawn("b", {1, 2}).id;
  world.despawn(old);
  EXPECT_EQ(fresh.slot, old.slot);
  EXPECT_EQ(world.find(old), nullptr);
  EXPECT_EQ(world.find({}), nullptr);
  ASSERT_TRUE(world.alive(fresh));
  EXPECT_EQ(world[fresh].score, 0);
  EXPECT_EQ(world[fresh].previous, (Vec2{1, 2}));
}

TEST(World, IdsStayDeadAfterItIsCleared) {
  World world;
  const EntityId old = world.spawn("a", {}).id;
  world.clear();
  EXPECT_NE(world.spawn("a", {}).id.generation, old.generation);
  EXPECT_FALSE(world.alive(old));
}

TEST(World, ASpawnTakesTheLowestFreeSlotAlsoAfterARestore) {
  World world;
  for (int count = 0; count < 6; ++count) world.spawn("a", {});
  for (const std::size_t slot : {4, 1, 3}) world.despawn(world.slots()[slot].id);
  World restored;
  ASSERT_TRUE(restore(restored, save(world)));
  for (const std::uint32_t slot : {1, 3, 4, 6}) {
    const EntityId id = world.spawn("b", {}).id;
    EXPECT_EQ(id.slot, slot);
    EXPECT_EQ(restored.spawn("b", {}).id, id);
  }
}

TEST(World, FindsAnEntityByItsName) {
  World world;
  world.spawn("car", {});
  Entity& gate = world.spawn("gate", {});
  gate.name = "start";
  EXPECT_EQ(world.named("start"), gate.id);
  EXPECT_FALSE(world.named("finish"));
  EXPECT_FALSE(world.named(""));
}

TEST(World, ASaveWithAnEntityNowhereIsRefused) {
  World world;
  world.spawn("a", {std::numeric_limits<double>::quiet_NaN(), 0});
  World restored;
  EXPECT_FALSE(restore(restored, save(world)));
}

TEST(PerEntity, KeepsItsOrderAndFindsRowsAfterRemovalsAndARestore) {
  struct Row {
    EntityId entity;
    int value = 0;

    void describe(Archive& archive) { archive(entity, value); }
  };
  PerEntity<Row> rows;
  for (std::uint32_t slot = 0; slot < 4; ++slot) rows.add({{slot + 1, slot}, static_cast<int>(slot)});
  rows.remove({2, 1});
  rows.removeIf([](const Row& row) { return row.value == 0; });
  PerEntity<Row> restored;
  ASSERT_TRUE(restore(restored, save(rows)));
  for (const PerEntity<Row>& each : {rows, restored}) {
    EXPECT_EQ(each.indexOf({3, 2}), 0);
    EXPECT_EQ(each.find({4, 3})->value, 3);
    EXPECT_EQ(each.find({2, 1}), nullptr);
    EXPECT_EQ(each.find({9, 3}), nullptr);
  }
}

}  // namespace gamekeeper::testing
