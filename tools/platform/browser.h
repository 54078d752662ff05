#pragma once

#include <string>

namespace kinrow {

/// Shows a page in the user's browser, if there is a desktop. It neither waits nor reports a
/// failure. The address must hold nothing that a shell would act on.
void openBrowser(const std::string& url);

}  // namespace kinrow
