// The rollproof provider for OpenTofu and Terraform.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
)

func main() {
	create := func() provider.Provider { return rollproofProvider{} }
	options := providerserver.ServeOpts{Address: "example.com/rollproof/rollproof"}
	if err := providerserver.Serve(context.Background(), create, options); err != nil {
		log.Fatal(err)
	}
}
