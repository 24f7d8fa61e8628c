/** What a project's set-up expects of its server: a platform's objects, extensions and roles. */
@NullMarked
package org.permbench.platform;

import org.jspecify.annotations.NullMarked;
