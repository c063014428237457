package main

func Example() {
	main()
	// Output:
	// Each pod gets a claim, and waits until the one before it is ready.
	//   00:00 create Claim data-db-0 Pod db-0 in StatefulSet db success
	//   00:00 create Pod db-0 in StatefulSet db successful
	//   00:10 create Claim data-db-1 Pod db-1 in StatefulSet db success
	//   00:10 create Pod db-1 in StatefulSet db successful
	//   00:20 create Claim data-db-2 Pod db-2 in StatefulSet db success
	//   00:20 create Pod db-2 in StatefulSet db successful
	// A deleted pod comes back once it has stopped, as itself.
	//   01:05 create Pod db-1 in StatefulSet db successful
	//   it is db-1.db again, and mounts data-db-1
	// Scaling down takes the highest pod, and leaves its claim.
	//   02:00 delete Pod db-2 in StatefulSet db successful
	//   3 claims remain
	// An update starts at the top, and stops at a pod that never gets ready.
	//   03:00 delete Pod db-1 in StatefulSet db successful
	//   03:05 create Pod db-1 in StatefulSet db successful
	// Undoing it changes nothing: the set still waits for that pod.
	//   Waiting for 1 pods to be ready...
	// The broken pod has to be deleted by hand.
	//   05:05 create Pod db-1 in StatefulSet db successful
	//   partitioned roll out complete: 2 new pods have been updated...
}
