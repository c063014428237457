package main

func Example() {
	main()
	// Output:
	// A node dies. It takes 50s to notice, 5s to taint it, and its pods tolerate that for 300s:
	//   after 0s: 6 of 6 ready
	//   after 50s: 4 of 6 ready
	//   after 6m3s: 6 of 6 ready
	// NAME     STATUS     ROLES    AGE   VERSION
	// node-1   NotReady   <none>   10m   v1.34.3
	// node-2   Ready      <none>   10m   v1.34.3
	// node-3   Ready      <none>   10m   v1.34.3
	// Only its kubelet can confirm that the old pods have stopped:
	// NAME                  READY   STATUS        RESTARTS   AGE
	// web-c6d666d75-7k7fz   1/1     Terminating   0          10m
	// web-c6d666d75-jnq87   1/1     Terminating   0          10m
	//
	// The same failure, for pods that tolerate it for 30s:
	//   after 0s: 6 of 6 ready
	//   after 50s: 4 of 6 ready
	//   after 1m33s: 6 of 6 ready
	//
	// A drain asks the budget first, so it moves one pod at a time:
	// draining node-1: pod default/web-c6d666d75-jnq87 on node-1: The disruption budget web needs 5 healthy pods and has 5 currently
	//   after 0s: 5 of 6 ready
	//   after 8s: 6 of 6 ready
	//   after 10s: 5 of 6 ready
	//   after 18s: 6 of 6 ready
	// drained
}
