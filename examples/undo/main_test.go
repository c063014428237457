package main

func Example() {
	main()
	// Output:
	// deployment "web" exceeded its progress deadline
	// NAME                   READY   STATUS             RESTARTS   AGE
	// web-7fcc8dd75f-jnq87   0/1     ImagePullBackOff   0          10m
	// web-95c59f457-4qr88    1/1     Running            0          10m
	// web-95c59f457-7k7fz    1/1     Running            0          10m
	// web-95c59f457-892tp    1/1     Running            0          10m
	// revision 1: nginx:1.14.2 (first release)
	// revision 2: nginx:1.161 (upgrade to 1.16.1)
	// deployment "web" successfully rolled out
	// revision 2: nginx:1.161 (upgrade to 1.16.1)
	// revision 3: nginx:1.14.2 (first release)
}
