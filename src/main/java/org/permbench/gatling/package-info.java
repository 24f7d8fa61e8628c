/** The simulation that runs any plan, and the actions for simulations of your own. Nothing else imports Gatling. */
@NullMarked
package org.permbench.gatling;

import org.jspecify.annotations.NullMarked;
