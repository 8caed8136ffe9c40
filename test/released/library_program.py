"""A program from the first release's docs, which has to keep working as it is."""

from ors3d_ros.agent import Agent
from ors3d_ros.scene.sources import load_scene

agent = Agent()
agent.observe(load_scene("demo/kitchen"))
plan = agent.plan("Run the washing machine (25 minutes) and wipe the table (6 minutes).")
print(plan.total, plan.subtasks[0].target.box)
print(agent.ask("What colour is the fridge?").sentence, len(agent.ground_all("the chairs")))
