package main

func Example() {
	main()
	// Output:
	// node-1 is the control plane, and its taint keeps the pod off.
	//   desired 2, misscheduled 0, pods on [node-2 node-3]
	// A new node gets a pod without anybody asking.
	//   desired 3, misscheduled 0, pods on [node-2 node-3 node-4]
	// A node that stops matching the nodeSelector loses its pod.
	//   desired 2, misscheduled 0, pods on [node-3 node-4]
	// A NoSchedule taint only bars new pods, so this one stays. Even the status has not noticed.
	//   desired 2, misscheduled 0, pods on [node-3 node-4]
	// Once anything wakes the controller, it counts that pod as misscheduled.
	//   desired 1, misscheduled 1, pods on [node-3 node-4]
	// A deleted node's pod is collected, and no other node gets a second.
	//   desired 1, misscheduled 0, pods on [node-4]
	// A pod that tolerates every taint runs on the control plane too.
	//   desired 2, misscheduled 0, pods on [node-1 node-4]
}
