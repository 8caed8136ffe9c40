# GRANT as its paper has it. docs/research.md lists where we still differ.
# For the nodes: params_file:=config/paper.yaml. For ors3d plan, train and eval: --params.

/**/grant:
  ros__parameters:
    free_decoding: true
    residual_weight: 1.0

/**/executor:
  ros__parameters:
    algorithm_1: true
    start_cost: 0.0
    recheck_cost: 0.0
    margin: 0.0

# No node has this name: it is for `ors3d train language`.
/**/train:
  ros__parameters:
    base: Jiayi-Pan/Tiny-Vicuna-1B
    rank: 64
    lora_modules: [q_proj, v_proj]
    rate: 0.0008
    weight_decay: 0.1
    epochs: 10
